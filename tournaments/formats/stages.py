"""Preliminaries, a final and a play-off as one event (rules D13, G12)."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from msgspec.structs import asdict, replace

from common.findings import Finding, text
from players.names import names_agree
from tournaments.report import Reading, Report, ReportEntrant
from tournaments.validation.contradictions import check_report, error, note

_IDS = ("id", "fide_id", "fmjd_id")


def join_stages(reports: Sequence[Report]) -> Reading:
    """Stages in the order played. Each one's rounds follow the last's, unless it has none of the same players."""
    joined, findings = _event(reports)
    people = _People(findings)
    ends: dict[int, int] = {}  # By player: the last round of his latest stage.
    paths: dict[int, tuple[float, ...]] = {}  # The places that were played for, then his own rank.
    for stage, report in enumerate(reports, 1):
        numbers = people.admit(report.players, stage)
        known = [no for no in numbers.values() if no in ends]
        before = max((ends[no] for no in known), default=0)
        at_stake = min((paths[no] for no in known), default=())
        end = before + max([report.rounds or 0, *(game.round or 0 for game in report.games)])
        for game in report.games:
            white, black = numbers.get(game.white, 0), numbers.get(game.black, 0)
            joined.games.append(
                replace(game, round=game.round and game.round + before, white=white, black=black)
            )
        for player in report.players:
            ends[numbers[player.no]], paths[numbers[player.no]] = (
                end,
                (*at_stake, player.rank or inf),
            )
    if people.joined_by_name:
        message = text(
            "%(count)s players were joined by name alone. Check them.",
            count=len(people.joined_by_name),
        )
        findings.append(note("joined-by-name", message))
    joined.players = _ranked(people.players, paths)
    joined.rounds = max(ends.values(), default=0) or None
    joined.stages = sum(report.stages for report in reports)
    return Reading(joined, findings + check_report(joined))


def _event(reports: Sequence[Report]) -> tuple[Report, list[Finding]]:
    """The first stage's facts, then the others'. The dates span them all, and the quickest time control stands."""
    blank, findings = asdict(Report()), []
    facts = {
        field: value
        for each in reversed(reports)
        for field, value in asdict(each).items()
        if value != blank[field]
    }
    joined = replace(Report(**facts), players=[], games=[])
    joined.start = min((each.start for each in reports if each.start), default=None)
    joined.end = max((each.end for each in reports if each.end), default=None)
    if timed := [each for each in reports if each.minutes is not None]:
        quickest = min(timed, key=lambda each: (each.minutes or 0) + (each.increment or 0))
        joined.minutes, joined.increment = quickest.minutes, quickest.increment
        if len({(each.minutes, each.increment or 0) for each in timed}) > 1:
            findings.append(
                note(
                    "time-differs",
                    text("The stages' time controls differ. The quickest was taken."),
                )
            )
    if len({each.system for each in reports if each.system}) > 1:
        findings.append(
            error(
                "other-system",
                text("The stages belong to different systems, and cannot be joined."),
            )
        )
    return joined, findings


def _ranked(
    players: list[ReportEntrant], paths: dict[int, tuple[float, ...]]
) -> list[ReportEntrant]:
    """A later stage decides the best places that its players held: a final the first, a play-off perhaps the third."""
    order = sorted(paths.values(), key=lambda path: (*path, inf))
    places = {path: place for place, path in reversed(list(enumerate(order, 1)))}
    return [
        replace(each, rank=places[paths[each.no]] if paths[each.no][-1] < inf else None)
        for each in players
    ]


class _People:
    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings
        self.players: list[ReportEntrant] = []
        self.joined_by_name: set[int] = set()

    def admit(self, entrants: Sequence[ReportEntrant], stage: int) -> dict[int, int]:
        """From each entrant's number in his stage to his number in the whole event."""
        earlier: dict[tuple[str, str], list[ReportEntrant]] = {}
        for player in self.players:
            for field in (*_IDS, "name"):
                earlier.setdefault((field, getattr(player, field)), []).append(player)
        namesakes = Counter(entrant.name for entrant in entrants)
        numbers: dict[int, int] = {}
        taken: set[int] = set()
        last = max((player.no for player in self.players), default=0)
        for entrant in entrants:
            same, is_sure = _same_person(entrant, earlier, namesakes[entrant.name])
            if not is_sure or (same and same.no in taken):
                message = text(
                    "It is unclear which earlier player this is. Use one register number and name for him."
                )
                where = text("stage %(stage)s, player %(no)s", stage=stage, no=entrant.no)
                self.findings.append(error("unclear-player", message, where))
                same = None
            if same and not any(getattr(same, field) and getattr(entrant, field) for field in _IDS):
                self.joined_by_name.add(same.no)
            if same is None:
                last = entrant.no if stage == 1 else last + 1
                self.players.append(same := replace(entrant, no=last))
            elif same.byes and entrant.byes:
                same.byes += entrant.byes
            for field, value in asdict(entrant).items():
                if getattr(same, field) is None:
                    setattr(same, field, value)
            numbers[entrant.no] = same.no
            taken.add(same.no)
        return numbers


def _same_person(
    entrant: ReportEntrant, earlier: dict[tuple[str, str], list[ReportEntrant]], namesakes: int
) -> tuple[ReportEntrant | None, bool]:
    """The earlier player who he is, if any, and whether that is beyond doubt."""
    for field in _IDS:
        if (value := getattr(entrant, field)) and (holders := earlier.get((field, value))):
            fits = names_agree(entrant.name, holders[0].name) and (
                field == "id" or not _differ(entrant, holders[0])
            )
            return holders[0], len(holders) == 1 and fits
    named = [
        player for player in earlier.get(("name", entrant.name), []) if not _differ(entrant, player)
    ]
    return (named[0], len(named) == namesakes == 1) if named else (None, True)


def _differ(one: ReportEntrant, other: ReportEntrant) -> bool:
    pairs = [(getattr(one, field), getattr(other, field)) for field in (*_IDS, "sex")]
    pairs.append(((one.birth_date or "")[:4], (other.birth_date or "")[:4]))
    return any(mine and his and mine != his for mine, his in pairs)
