"""Joins preliminaries, a final and a play-off into one event (rules D13, G12)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from msgspec.structs import asdict, replace

from common.findings import Finding, text
from tournaments.byes import Bye, join_byes, split_byes
from tournaments.formats.stage_roster import JoinedRoster, NamesakeAnswers, NamesakeQuestion
from tournaments.report import Report, ReportEntrant
from tournaments.validation.contradictions import MAX_ROUNDS, check_report, error, note

_UNRANKED = inf

# The place that a stage was played for, followed by a player's rank in that stage. Third in the
# preliminaries is (3,), and the winner of a play-off for that place is (3, 1).
Placing = tuple[float, ...]


class JoinedStages(NamedTuple):
    report: Report
    findings: list[Finding]  # With an error for each question that is still open.
    questions: list[NamesakeQuestion]


def join_stages(reports: Sequence[Report], answers: NamesakeAnswers | None = None) -> JoinedStages:
    """Returns one event from its stages, which are given in the order played.

    A stage's rounds follow those of its players' earlier stages, so parallel groups share rounds.
    """
    joined = _join_facts(reports)
    roster = JoinedRoster(answers or {})
    stage_players: list[set[int]] = []
    last_rounds: dict[int, int] = {}  # By player: the last round of their latest stage.
    placings: dict[int, Placing] = {}
    byes: defaultdict[int, list[Bye]] = defaultdict(list)
    for stage, report in enumerate(reports, 1):
        numbers = roster.add_stage(report.players, stage)
        stage_players.append(set(numbers.values()))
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
            byes[no] += _later_by(rounds_before, split_byes(player.bye_rounds))
            placings[no] = (*place_at_stake, player.rank or _UNRANKED)

    joined.players = roster.players
    for player in joined.players:
        player.bye_rounds = join_byes(byes[player.no])
    _set_ranks(joined.players, placings)
    joined.rounds = max(last_rounds.values(), default=0) or None
    joined.stages = sum(report.stages for report in reports)
    findings = [
        *_check_stages_agree(reports),
        *roster.findings(),
        *_note_separate_stages(stage_players),
        *check_report(joined),
    ]
    return JoinedStages(joined, findings, roster.questions)


def _later_by(rounds: int, byes: list[Bye]) -> list[Bye]:
    moved = [Bye(bye.round + rounds, bye.letter) for bye in byes]
    return [bye for bye in moved if bye.round <= MAX_ROUNDS]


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


def _note_separate_stages(stage_players: Sequence[set[int]]) -> Iterator[Finding]:
    stages_entered = Counter(no for players in stage_players for no in players)
    separate = [
        str(stage)
        for stage, players in enumerate(stage_players, 1)
        if all(stages_entered[no] == 1 for no in players)
    ]
    if separate:
        message = text(
            "These stages share no player with any other: %(stages)s. If they are groups, such as "
            "U8 and U10, make an event of each.",
            stages=", ".join(separate),
        )
        yield note("separate-stages", message)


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
