"""Reads one crosstable: tries each way in which it could be meant, and keeps one that mirrors."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from common.findings import Finding, Refusal, errors_in, text
from tournaments.formats.crosstable.candidates import TableCandidates
from tournaments.formats.crosstable.tables import SheetTable
from tournaments.formats.shared.assembly import assemble_reading
from tournaments.formats.shared.facts import EventFacts
from tournaments.formats.shared.mirroring import MatchedGame, ResultTable, match_games
from tournaments.formats.tables.scales import SCALES, other_scale_note, scale_of
from tournaments.report import Reading
from tournaments.validation.contradictions import MAX_GAMES, MAX_PLAYERS, error, too_big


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
    own_scale = scale_of(system)
    source = TableCandidates(table, facts)
    candidates: list[ResultTable] = []
    for scales in _scales_to_try(own_scale):
        on_scales = [candidate for scale in scales for candidate in source.on_scale(scale)]
        candidates += on_scales
        mirrored = _keep_mirrored(on_scales)
        if mirrored:
            likeliest = mirrored[0]
            findings = [*source.findings(), *_check_same_games(mirrored)]
            if own_scale and own_scale not in scales:
                where = table.sheet.where(table.header_row)
                findings.append(other_scale_note(scales[0], own_scale, where))
            return assemble_reading(facts, likeliest.table, likeliest.results, findings)

    attempts = (_TriedTable(candidate, list(match_games(candidate))) for candidate in candidates)
    nearest = min(attempts, key=lambda attempt: len(attempt.errors))
    unknown_scale = _find_unknown_scale(nearest)
    results = [unknown_scale] if unknown_scale else nearest.results
    return assemble_reading(facts, nearest.table, results, source.findings())


def _scales_to_try(own_scale: int | None) -> list[list[int]]:
    """Returns the scales in groups. A later group is tried only if no earlier one fits."""
    if own_scale is None:
        return [list(SCALES)]
    return [[own_scale], [scale for scale in SCALES if scale != own_scale]]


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


def _find_unknown_scale(nearest: _TriedTable) -> Finding | None:
    """Returns one error in place of one for each cell, if the whole table is on a third scale."""
    off_scale = [finding for finding in nearest.errors if finding.code == "wrong-scale"]
    if len(off_scale) < 2 or 3 * len(off_scale) < len(nearest.results):
        return None
    message = text("The table scores a game neither 1–½–0 nor 2–1–0. Fix the points.")
    return error("wrong-scale", message, off_scale[0].where)
