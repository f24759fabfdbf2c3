"""Reads one crosstable: tries each way in which it could be meant, and keeps one that mirrors."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from common.findings import Finding, Refusal, errors_in, text
from rating_engine import RULEBOOKS
from tournaments.formats.crosstable.candidates import TableCandidates
from tournaments.formats.crosstable.tables import SheetTable
from tournaments.formats.shared.assembly import assemble_reading
from tournaments.formats.shared.facts import EventFacts
from tournaments.formats.shared.mirroring import MatchedGame, ResultTable, match_games
from tournaments.report import Reading
from tournaments.validation.contradictions import MAX_GAMES, MAX_PLAYERS, error, too_big

SCALES = {1: "1–½–0", 2: "2–1–0"}  # By the points for a win.


class _GameKey(NamedTuple):
    """What two candidates must agree on."""

    slot: int
    white: int
    black: int
    outcome: str


class _TriedTable(NamedTuple):
    """A candidate, and what came of matching its games."""

    table: ResultTable
    results: list[MatchedGame | Finding]

    @property
    def errors(self) -> list[Finding]:
        return errors_in(result for result in self.results if isinstance(result, Finding))

    @property
    def games(self) -> set[_GameKey]:
        return {
            _GameKey(result.slot, result.game.white, result.game.black, result.game.outcome)
            for result in self.results
            if isinstance(result, MatchedGame)
        }


def read_crosstable(table: SheetTable, facts: EventFacts, system: str | None) -> Reading:
    """Returns the table's event. If no candidate mirrors, it has the errors of the nearest."""
    players = len(table.player_rows)
    if players > MAX_PLAYERS or players * len(table.layout.rounds) > 2 * MAX_GAMES:
        raise Refusal(too_big())
    scales = [RULEBOOKS[system].points_for_win] if system in RULEBOOKS else list(SCALES)
    source = TableCandidates(table, facts)
    candidates = [candidate for scale in scales for candidate in source.on_scale(scale)]
    findings = source.findings()

    mirrored = _keep_mirrored(candidates)
    if mirrored:
        likeliest = mirrored[0]
        findings += _check_same_games(mirrored)
        return assemble_reading(facts, likeliest.table, likeliest.results, findings)

    attempts = (_TriedTable(candidate, list(match_games(candidate))) for candidate in candidates)
    nearest = min(attempts, key=lambda attempt: len(attempt.errors))
    wrong_scale = _find_wrong_scale(source, nearest, scales[0]) if len(scales) == 1 else None
    results = [wrong_scale] if wrong_scale else nearest.results
    return assemble_reading(facts, nearest.table, results, findings)


def _keep_mirrored(candidates: Iterable[ResultTable]) -> list[_TriedTable]:
    """Returns the candidates whose games all match."""
    attempts = (_match_until_error(candidate) for candidate in candidates)
    return [attempt for attempt in attempts if attempt]


def _match_until_error(candidate: ResultTable) -> _TriedTable | None:
    results = []
    for result in match_games(candidate):
        if isinstance(result, Finding) and result.severity == "error":
            return None
        results.append(result)
    return _TriedTable(candidate, results)


def _check_same_games(mirrored: list[_TriedTable]) -> Iterator[Finding]:
    """Yields an error if two candidates both mirror, but give different games."""
    game_sets = [attempt.games for attempt in mirrored]
    disputed = set.union(*game_sets) - set.intersection(*game_sets)
    if not disputed:
        return
    game = min(disputed)
    rows = mirrored[0].table.rows
    row = next(row for row in rows if row.entrant and row.entrant.no == game.white)
    message = text(
        "The table can be read in two ways that give different games. Keep only the column of "
        "numbers that the opponents refer to, and give each game's own points."
    )
    yield error("two-readings", message, row.where(row.column_of(game.slot)))


def _find_wrong_scale(source: TableCandidates, nearest: _TriedTable, scale: int) -> Finding | None:
    """Returns one error in place of one for each cell, if the whole table is on another scale."""
    errors = nearest.errors
    off_scale = [finding for finding in errors if finding.code == "wrong-scale"]
    often_off_scale = len(off_scale) >= 2 and 3 * len(off_scale) >= len(nearest.results)
    other_scales = [other for other in SCALES if other != scale]
    fits_another = any(_keep_mirrored(source.on_scale(other)) for other in other_scales)
    if not fits_another and not often_off_scale:
        return None
    message = text(
        "This system scores a game %(scale)s, and the table does not. "
        "Check the system, or fix the points.",
        scale=SCALES[scale],
    )
    first_error = (off_scale or errors)[0]
    return error("wrong-scale", message, first_error.where)
