"""Joins preliminaries, a final and a play-off into one event (rules D13, G12)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import asdict, replace

from common.findings import Finding, text
from players.names import names_agree
from tournaments.report import Reading, Report, ReportEntrant
from tournaments.validation.contradictions import check_report, error, note

_ID_FIELDS = ("id", "fide_id", "fmjd_id")
_UNRANKED = inf

# The place that a stage was played for, followed by a player's rank in that stage. Third in the
# preliminaries is (3,), and the winner of a play-off for that place is (3, 1).
Placing = tuple[float, ...]


def join_stages(reports: Sequence[Report]) -> Reading:
    """Returns one event from its stages, which are given in the order played.

    A stage's rounds follow those of its players' earlier stages, so parallel groups share rounds.
    """
    joined = _join_facts(reports)
    roster = _JoinedRoster()
    last_rounds: dict[int, int] = {}  # By player: the last round of their latest stage.
    placings: dict[int, Placing] = {}
    for stage, report in enumerate(reports, 1):
        numbers = roster.add_stage(report.players, stage)
        returning = [no for no in numbers.values() if no in last_rounds]
        rounds_before = max((last_rounds[no] for no in returning), default=0)
        place_at_stake = min((placings[no] for no in returning), default=())
        for game in report.games:
            renumbered = replace(
                game,
                round=game.round + rounds_before if game.round else game.round,
                white=numbers.get(game.white, 0),
                black=numbers.get(game.black, 0),
            )
            joined.games.append(renumbered)
        last_round = rounds_before + _count_rounds(report)
        for player in report.players:
            no = numbers[player.no]
            last_rounds[no] = last_round
            placings[no] = (*place_at_stake, player.rank or _UNRANKED)

    joined.players = roster.players
    _set_ranks(joined.players, placings)
    joined.rounds = max(last_rounds.values(), default=0) or None
    joined.stages = sum(report.stages for report in reports)
    findings = [*_check_stages_agree(reports), *roster.findings(), *check_report(joined)]
    return Reading(joined, findings)


def _count_rounds(report: Report) -> int:
    last_played = max((game.round or 0 for game in report.games), default=0)
    return max(report.rounds or 0, last_played)


def _join_facts(reports: Sequence[Report]) -> Report:
    """Returns a report with each fact from the first stage that gives it.

    The dates span all the stages, and the time control is the quickest.
    """
    defaults = asdict(Report())
    joined = Report()
    for report in reversed(reports):
        for field, value in asdict(report).items():
            if field not in ("players", "games") and value != defaults[field]:
                setattr(joined, field, value)
    joined.start = min((report.start for report in reports if report.start), default=None)
    joined.end = max((report.end for report in reports if report.end), default=None)
    timed = [report for report in reports if report.minutes is not None]
    if timed:
        quickest = min(timed, key=lambda report: (report.minutes or 0) + (report.increment or 0))
        joined.minutes = quickest.minutes
        joined.increment = quickest.increment
    return joined


def _check_stages_agree(reports: Sequence[Report]) -> Iterator[Finding]:
    timed = [report for report in reports if report.minutes is not None]
    time_controls = {(report.minutes, report.increment or 0) for report in timed}
    if len(time_controls) > 1:
        message = text("The stages' time controls differ. The quickest was taken.")
        yield note("time-differs", message)
    systems = {report.system for report in reports if report.system}
    if len(systems) > 1:
        message = text("The stages belong to different systems, and cannot be joined.")
        yield error("other-system", message)


def _set_ranks(players: list[ReportEntrant], placings: dict[int, Placing]) -> None:
    """Ranks the players over the whole event.

    A later stage decides the best places that its players held: a final the first, and a
    play-off perhaps the third.
    """
    # Whoever played on for a place comes before whoever only held it.
    best_first = sorted(placings.values(), key=lambda placing: (*placing, inf))
    ranks: dict[Placing, int] = {}
    for rank, placing in enumerate(best_first, 1):
        ranks.setdefault(placing, rank)
    for player in players:
        placing = placings[player.no]
        player.rank = None if placing[-1] == _UNRANKED else ranks[placing]


class _EarlierMatch(NamedTuple):
    player: ReportEntrant | None  # None for someone new.
    is_certain: bool


class _EarlierPlayers:
    """The players of the stages so far, by name and by each kind of ID."""

    def __init__(self, players: list[ReportEntrant]) -> None:
        self._by_field_and_value = defaultdict(list)
        for player in players:
            for field in (*_ID_FIELDS, "name"):
                self._by_field_and_value[field, getattr(player, field)].append(player)

    def find(self, entrant: ReportEntrant, has_namesake: bool) -> _EarlierMatch:
        """Returns who an entrant is: by an ID if one is known, and otherwise by name."""
        for field in _ID_FIELDS:
            value = getattr(entrant, field)
            holders = self._by_field_and_value[field, value] if value else []
            if holders:
                holder = holders[0]
                # The register's number outweighs any difference but the name.
                details_fit = field == "id" or not _details_conflict(entrant, holder)
                fits = details_fit and names_agree(entrant.name, holder.name)
                return _EarlierMatch(holder, is_certain=fits and len(holders) == 1)

        same_name = self._by_field_and_value["name", entrant.name]
        possible = [player for player in same_name if not _details_conflict(entrant, player)]
        if not possible:
            return _EarlierMatch(None, is_certain=True)
        return _EarlierMatch(possible[0], is_certain=len(possible) == 1 and not has_namesake)


class _JoinedRoster:
    """The players of the whole event, each once."""

    def __init__(self) -> None:
        self.players: list[ReportEntrant] = []
        self._errors: list[Finding] = []
        self._joined_by_name: set[int] = set()

    def add_stage(self, entrants: Sequence[ReportEntrant], stage: int) -> dict[int, int]:
        """Adds a stage's entrants. Returns their numbers in the event, by those in the stage."""
        earlier = _EarlierPlayers(self.players)
        name_counts = Counter(entrant.name for entrant in entrants)
        last_number = max((player.no for player in self.players), default=0)
        numbers: dict[int, int] = {}
        taken: set[int] = set()
        for entrant in entrants:
            match = earlier.find(entrant, has_namesake=name_counts[entrant.name] > 1)
            player = match.player
            if not match.is_certain or (player and player.no in taken):
                self._errors.append(_unclear_player_error(entrant, stage))
                player = None
            if player:
                self._merge(player, entrant)
            else:
                last_number = entrant.no if stage == 1 else last_number + 1
                player = replace(entrant, no=last_number)
                self.players.append(player)
            numbers[entrant.no] = player.no
            taken.add(player.no)
        return numbers

    def findings(self) -> Iterator[Finding]:
        yield from self._errors
        if self._joined_by_name:
            message = text(
                "%(count)s players were joined by name alone. Check them.",
                count=len(self._joined_by_name),
            )
            yield note("joined-by-name", message)

    def _merge(self, player: ReportEntrant, entrant: ReportEntrant) -> None:
        """Adds a later stage's byes to a player, and any details that were missing."""
        if not any(getattr(player, field) and getattr(entrant, field) for field in _ID_FIELDS):
            self._joined_by_name.add(player.no)
        if player.byes and entrant.byes:
            player.byes += entrant.byes
        for field, value in asdict(entrant).items():
            if getattr(player, field) is None:
                setattr(player, field, value)


def _unclear_player_error(entrant: ReportEntrant, stage: int) -> Finding:
    message = text(
        "It is unclear which earlier player this is. "
        "Use one register number and name for the player."
    )
    where = text("stage %(stage)s, player %(no)s", stage=stage, no=entrant.no)
    return error("unclear-player", message, where)


def _details_conflict(one: ReportEntrant, other: ReportEntrant) -> bool:
    """Returns whether an ID, the sex or the year of birth is given for both, and differs."""
    pairs = [(getattr(one, field), getattr(other, field)) for field in (*_ID_FIELDS, "sex")]
    pairs.append((_birth_year(one), _birth_year(other)))
    return any(first and second and first != second for first, second in pairs)


def _birth_year(entrant: ReportEntrant) -> str:
    return (entrant.birth_date or "")[:4]
