"""Imports an opening list from an office's own file, and registers the players who are new."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from accounts.models import Permission
from common.findings import Finding, Refusal, Text, text
from players.facts import cells
from players.importing.columns import FoundTables
from players.importing.parsed_files import ParsedFile, parse_file
from players.importing.register_files import (
    NO_OPTIONS,
    ImportOptions,
    ImportResult,
    refuse_errors,
    try_import,
)
from players.importing.widgets import CellWidget, DateCellWidget
from players.merged import kept_records
from players.models import Player
from players.storing import lock_register
from rating_engine.adjustments import ASSUMED_GAMES
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline
from ratings.opening import columns
from ratings.opening.assumptions import assumed_last_played
from ratings.opening.identifying import (
    NO_ANSWERS,
    RowAnswers,
    UnnumberedRow,
    identify_rows,
    numbered_players,
    read_unnumbered,
)
from ratings.opening.loading import (
    OpeningRow,
    UnfinishedResults,
    open_system,
)
from ratings.opening.rows import ParsedRow, parse_rows
from ratings.opening.unfinished import read_unfinished
from ratings.systems import lock_system
from tournaments.amendments import timeline_of

WIDGETS = {
    # A rating of 0 says that the player has none. A blank cell, which is None, says nothing.
    "rating": CellWidget(lambda cell: cells.parse_rating(cell) or 0),
    "games": CellWidget(columns.parse_games),
    "last_played": DateCellWidget(columns.parse_past_date),
    "status": CellWidget(columns.parse_status),
}


class OpeningFile(NamedTuple):
    """All that can be read from an opening list without the register."""

    parsed: ParsedFile
    rated: list[ParsedRow | None]  # For each row: its figures, if it is sound and has a rating.
    rating_errors: list[Finding]
    unnumbered: list[UnnumberedRow]
    unnumbered_errors: list[Finding]


class RatedRow(NamedTuple):
    """A row of the file that has a rating, and the record that it names."""

    record: Player
    values: ParsedRow


class OpeningImport(NamedTuple):
    """What an import stored, and what it assumed."""

    imported: ImportResult
    rows: list[OpeningRow]
    unfinished: dict[int, UnfinishedResults]
    assumptions: list[Text]
    publicity: Text  # For a dry run: when the public would see the list.

    @property
    def totals(self) -> dict[str, int]:
        """The figures that an office can compare with its own."""
        ratings = [row.rating for row in self.rows]
        women = sum(row.female for row in self.rows)
        return {
            "players": len(ratings),
            "men": len(ratings) - women,
            "women": women,
            "inactive": sum(row.inactive for row in self.rows),
            "sum": sum(ratings),
            "highest": max(ratings, default=0),
            "lowest": min(ratings, default=0),
        }

    @property
    def summary(self) -> Text:
        return text(
            "On the list: %(players)s (men %(men)s, women %(women)s; inactive %(inactive)s). "
            "Ratings run from %(lowest)s to %(highest)s and add up to %(sum)s.",
            **self.totals,
        )


def parse_opening(source: FoundTables, id_prefix: str = "") -> OpeningFile:
    """Reads the cells of what `OPENING.read` found. Call it before the transaction."""
    rating_errors: list[Finding] = []
    unnumbered_errors: list[Finding] = []
    rows = parse_rows(source, WIDGETS, rating_errors)
    return OpeningFile(
        parsed=parse_file(source, id_prefix),
        rated=[row if has_rating(row) else None for row in rows],
        rating_errors=rating_errors,
        unnumbered=read_unnumbered(source, unnumbered_errors),
        unnumbered_errors=unnumbered_errors,
    )


@transaction.atomic
def import_list(
    actor: Actor,
    system: str,
    day: date,
    file: OpeningFile,
    options: ImportOptions = NO_OPTIONS,
    results: FoundTables | None = None,
    replace: bool = False,
    answers: RowAnswers = NO_ANSWERS,
) -> OpeningImport:
    """Imports the players and stores the opening list: all of it, or nothing.

    The unfinished `results` come from `UNFINISHED.read`.
    """
    actor.require(Permission.APPROVAL, system)
    lock_system(system)
    timeline = timeline_of(system)
    rulebook = timeline.on(day)
    identified = _identify_unnumbered(actor, file, options, answers)
    imported = try_import(actor, file.parsed, options._replace(identified=identified))
    refuse_errors([*imported.findings, *file.rating_errors])
    records_and_rows = zip(imported.players(), file.rated, strict=True)
    rated_rows = [RatedRow(record, row) for record, row in records_and_rows if row]
    rows = _one_row_per_player(rated_rows)

    unfinished = {}
    if results:
        unfinished = read_unfinished(
            rulebook,
            results,
            id_prefix=options.id_prefix,
            rated_players={row.player for row in rows},
            findings=imported.findings,
        )
    if not rows and not unfinished:
        raise Refusal(text("Nobody in the file has a rating."))
    open_system(actor, system, day, rows, unfinished=unfinished, replace=replace)

    assumptions = _describe_assumptions(
        timeline,
        day,
        rows,
        unrated=len(imported.records) - len(rated_rows),
        merged=len(rated_rows) - len(rows),
    )
    return OpeningImport(
        imported,
        rows=rows,
        unfinished=unfinished,
        assumptions=assumptions,
        publicity=_describe_publicity(rulebook, day),
    )


def _describe_publicity(rulebook: Rulebook, day: date) -> Text:
    if rulebook.has_sign_off:
        return text(
            "Importing publishes this as the list of %(date)s, as far as it is signed off.",
            date=day,
        )
    return text("Importing publishes this at once, as the list of %(date)s.", date=day)


def _identify_unnumbered(
    actor: Actor, file: OpeningFile, options: ImportOptions, answers: RowAnswers
) -> dict[int, Player | None]:
    """Decides who the rows without a number are. Errors in cells come before any question."""
    source = file.parsed.source
    lock_register()
    if not file.unnumbered or not Player.objects.exists():
        return {}
    refuse_errors([*source.findings, *file.unnumbered_errors, *file.rating_errors])
    taken = numbered_players(source, options.id_prefix)
    return identify_rows(actor, file.unnumbered, answers, taken)


def has_rating(row: ParsedRow) -> bool:
    """Says whether a sound row is rated. A rating that is missing or unwanted is its error."""
    if row.has_errors:
        return False
    is_removed = row["status"] == "removed"
    if row["rating"] and is_removed:
        message = text("A removed player has no rating. Clear the rating or the status.")
        row.add_error("status", message)
    elif row["rating"] is None and not is_removed:
        message = text("The rating is missing. Write 0 for a player who has none.")
        row.add_error("rating", message)
    return bool(row["rating"]) and not is_removed


def _one_row_per_player(rated_rows: Sequence[RatedRow]) -> list[OpeningRow]:
    """Gives a merged number's row to the kept record, unless that has its own (rules G18)."""
    kept = kept_records(row.record for row in rated_rows)
    merged_last = sorted(rated_rows, key=lambda row: row.record.pk in kept)
    rows: dict[int, OpeningRow] = {}
    for record, values in merged_last:
        player = kept.get(record.pk, record)
        if player.pk not in rows:
            rows[player.pk] = OpeningRow(
                player=player.pk,
                female=player.sex == Player.Sex.FEMALE,
                rating=values["rating"],
                games=values["games"],
                last_played=values["last_played"],
                inactive=values["status"] == "inactive",
            )
    return list(rows.values())


def _describe_assumptions(
    timeline: Timeline, day: date, rows: Sequence[OpeningRow], *, unrated: int, merged: int
) -> list[Text]:
    """Returns a sentence for each assumption that was made, with how many players it concerns."""
    sentences = []

    def note(count: int, assumption: Text) -> None:
        if count:
            sentences.append(text("%(assumption)s: %(count)s", assumption=assumption, count=count))

    undated = [row for row in rows if row.last_played is None]
    note(
        sum(row.games is None for row in rows),
        text("No game count, so taken to have %(games)s games", games=ASSUMED_GAMES),
    )
    note(
        sum(not row.inactive for row in undated),
        text("No last-played date, so taken to have played on %(date)s", date=day),
    )
    note(
        sum(row.inactive for row in undated),
        text(
            "Inactive with no last-played date, so taken to have played on %(date)s",
            date=assumed_last_played(timeline, day, inactive=True),
        ),
    )
    note(
        sum(row.last_played > day for row in rows if row.last_played),
        text("Last played after the list's date, and kept as given"),
    )
    note(
        sum(not timeline.on(day).can_list(row.rating, row.female, day) for row in rows),
        text("Rated outside this system's limits, and kept as given until the next list"),
    )
    note(unrated, text("No rating, so in the register but not on the list"))
    note(merged, text("Merged into another player on the list, whose row stands"))
    return sentences
