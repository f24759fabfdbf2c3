"""Loading an opening list from an office's own file, with the players whom it brings to the register."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.findings import Finding, Refusal, Text, text
from players import cells
from players.importing.columns import FoundTables
from players.importing.register_files import (
    NO_OPTIONS,
    ImportOptions,
    ImportResult,
    refuse_errors,
    try_import,
)
from players.importing.widgets import Cell, DateCell
from players.merged import kept_records
from players.models import Player
from players.names import names_agree
from rating_engine import RULEBOOKS
from rating_engine.cards import performance
from rating_engine.rulebook import Rulebook
from rating_engine.values import Performance
from ratings.opening import columns
from ratings.opening.columns import Values, read_values
from ratings.opening.loading import ASSUMED_GAMES, OpeningRow, Unfinished, open_system
from ratings.systems import lock_system

_LIST_CELLS = {
    "rating": Cell(lambda cell: cells.parse_rating(cell) or 0),
    "games": Cell(columns.parse_games),
    "last_played": DateCell(columns.parse_past_date),
    "status": Cell(columns.parse_status),
}


class OpeningImport(NamedTuple):
    imported: ImportResult
    rows: list[OpeningRow]
    unfinished: dict[int, Unfinished]
    assumptions: list[Text]

    @property
    def totals(self) -> dict[str, int]:
        """To compare with the office's own."""
        ratings = [row.rating for row in self.rows]
        women, inactive = (
            sum(row.female for row in self.rows),
            sum(row.inactive for row in self.rows),
        )
        return {
            "players": len(ratings),
            "men": len(ratings) - women,
            "women": women,
            "inactive": inactive,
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


@transaction.atomic
@collector_paused()
def import_list(
    actor: Actor,
    system: str,
    day: date,
    source: FoundTables,
    options: ImportOptions = NO_OPTIONS,
    results: FoundTables | None = None,
    replace: bool = False,
) -> OpeningImport:
    """All or nothing. `source` comes from `OPENING.read`, and the unfinished `results` from `UNFINISHED.read`."""
    actor.require_officer(system)
    lock_system(system)
    rulebook = RULEBOOKS[system]
    imported = try_import(actor, source, options)
    entries = list(_entries(source, imported))
    refuse_errors(imported.findings)
    rows = _rows(entries)
    unfinished = (
        _unfinished(rulebook, results, options.id_prefix, rows, imported.findings)
        if results
        else {}
    )
    if not rows and not unfinished:
        raise Refusal(text("Nobody in the file has a rating."))
    open_system(actor, system, day, rows, unfinished, replace)
    left_off = {"unrated": len(imported.players) - len(entries), "merged": len(entries) - len(rows)}
    return OpeningImport(
        imported, rows, unfinished, list(_assumptions(rulebook, day, rows, left_off))
    )


def _entries(source: FoundTables, imported: ImportResult) -> Iterator[tuple[Player, Values]]:
    for player, read in zip(
        imported.players, read_values(source, _LIST_CELLS, imported.findings), strict=True
    ):
        if read.faulty:
            continue
        if read["status"] == "removed" and read["rating"]:
            read.refuse(
                "status", text("A removed player has no rating. Clear the rating or the status.")
            )
        elif read["rating"]:
            yield player, read
        elif read["rating"] is None and read["status"] != "removed":
            read.refuse("rating", text("The rating is missing. Write 0 for a player who has none."))


def _rows(entries: list[tuple[Player, Values]]) -> list[OpeningRow]:
    """A merged number stands for the kept record, whose own row comes first (rules G18)."""
    kept = kept_records(player for player, _read in entries)
    rows: dict[int, OpeningRow] = {}
    for listed, read in sorted(entries, key=lambda entry: entry[0].pk in kept):
        player = kept.get(listed.pk, listed)
        figures = read["rating"], read["games"], read["last_played"], read["status"] == "inactive"
        rows.setdefault(player.pk, OpeningRow(player.pk, player.sex == "F", *figures))
    return list(rows.values())


def _unfinished(
    rulebook: Rulebook,
    source: FoundTables,
    id_prefix: str,
    rows: list[OpeningRow],
    findings: list[Finding],
) -> dict[int, Unfinished]:
    if not rulebook.first_rating_games:
        raise Refusal(text("This system does not collect results towards a first rating."))
    own = list(source.findings)
    widgets = {
        "id": Cell(lambda cell: id_prefix + cells.parse_number(cell)),
        "name": Cell(cells.parse_name),
        "end": DateCell(columns.parse_past_date),
        "games": Cell(columns.parse_games),
        "score": Cell(columns.parse_score),
        "average": Cell(cells.parse_rating),
        "rating": Cell(cells.parse_rating),
    }
    readable = [read for read in read_values(source, widgets, own) if not read.faulty]
    known = {
        p.number: p
        for p in Player.objects.filter(number__among={read["id"] or "" for read in readable})
    }
    kept, rated = kept_records(known.values()), {row.player for row in rows}
    results = defaultdict(list)
    for read in readable:
        named = known.get(read["id"])
        player = kept.get(named.pk, named) if named else None
        if fault := _fault_in_result(rulebook, read, named, bool(player and player.pk in rated)):
            read.refuse(*fault)
        elif player:
            results[player].append(_performance(rulebook, read))
    for each in own:
        findings.append(
            Finding(
                each.severity, each.code, each.message, text("results, %(place)s", place=each.where)
            )
        )
    refuse_errors(findings)
    return {
        p.pk: Unfinished(p.sex == "F", sorted(each, key=lambda r: r.end))
        for p, each in results.items()
    }


def _fault_in_result(
    rulebook: Rulebook, read: Values, player: Player | None, rated: bool
) -> tuple[str, Text] | None:
    for column in ("id", "end", "games", "score", "average"):
        if not read[column]:
            return column, text("This cell may not be empty or 0.")
    if not player:
        return "id", text("Nobody in the register has the number %(id)s.", id=read["id"])
    if read["name"] and not names_agree(read["name"], player.name):
        return "name", text("In the register, %(id)s has another name.", id=player)
    if rated:
        return "id", text("%(id)s has a rating on this list, and needs no first one.", id=player)
    halves = read["score"] * 2 / rulebook.points_for_win
    is_possible = not halves % 1 and halves <= 2 * read["games"]
    if (
        not is_possible
        or performance(read["average"], read["games"], int(halves))[0] > cells.HIGHEST_RATING
    ):
        return "score", text(
            "No such score is possible, with %(win)s for a win.", win=rulebook.points_for_win
        )
    return None


def _performance(rulebook: Rulebook, read: Values) -> Performance:
    halves = int(read["score"] * 2 / rulebook.points_for_win)
    rating = read["rating"] or performance(read["average"], read["games"], halves)[0]
    return Performance(None, read["end"], read["games"], halves, read["average"], rating)


def _assumptions(
    rulebook: Rulebook, day: date, rows: list[OpeningRow], left_off: dict[str, int]
) -> Iterator[Text]:
    counts = Counter(left_off)
    for row in rows:
        counts["games"] += row.games is None
        counts["idle" if row.inactive else "dated"] += row.last_played is None
        counts["later"] += row.last_played is not None and row.last_played > day
        counts["bounds"] += not rulebook.can_list(row.rating, row.female, day)
    idle_since = OpeningRow(0, False, 0, inactive=True).standing(day).last_played
    sentences = {
        "games": text("No game count, so taken to have %(games)s games", games=ASSUMED_GAMES),
        "dated": text("No last-played date, so taken to have played on %(date)s", date=day),
        "idle": text(
            "Inactive with no last-played date, so taken to have played on %(date)s",
            date=idle_since,
        ),
        "later": text("Last played after the list's date, and kept as given"),
        "bounds": text("Rated outside this system's limits, and kept as given until the next list"),
        "unrated": text("No rating, so in the register but not on the list"),
        "merged": text("Merged into another player on the list, whose row stands"),
    }
    for key, sentence in sentences.items():
        if counts[key]:
            yield text("%(assumption)s: %(count)s", assumption=sentence, count=counts[key])
