"""One version against another, in terms of people and not of start numbers, which a new file may have changed."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tournaments.display.facts import FACT_LABELS, shown_fact
from tournaments.entrants.identities import Identity, identify
from tournaments.models import Submission
from tournaments.report import HALVES, Report
from tournaments.validation.fingerprints import plain_name


class FactChange(NamedTuple):
    label: str
    old: str
    new: str


class RankChange(NamedTuple):
    name: str
    old: int | None
    new: int | None


class Outcome(NamedTuple):
    """Of a game, for the first-named player and the second."""

    first: int
    second: int
    played: bool
    rated: bool


class GameChange(NamedTuple):
    round: int
    first: str
    second: str
    old: list[Outcome]
    new: list[Outcome]


class Differences(NamedTuple):
    old: Submission
    new: Submission
    facts: list[FactChange]
    joined: list[Identity]
    left: list[Identity]
    ranks: list[RankChange]
    games: list[GameChange]

    @property
    def any(self) -> bool:
        return bool(self.facts or self.joined or self.left or self.ranks or self.games)


def differences_from_last(submission: Submission) -> Differences | None:
    last = (
        submission.tournament.submissions.filter(version__lt=submission.version)
        .order_by("version")
        .last()
    )
    return differences_between(last, submission) if last else None


def differences_between(old: Submission, new: Submission) -> Differences:
    before, after = _by_person(identify(old), identify(new))
    names = {key: identity.name for key, identity in (before | after).items()}
    ranks = [
        (key, before[key].entrant.rank, after[key].entrant.rank) for key in after if key in before
    ]
    old_games, new_games = _games(old.report, before), _games(new.report, after)
    return Differences(
        old,
        new,
        _changed_facts(old.report, new.report),
        joined=[identity for key, identity in after.items() if key not in before],
        left=[identity for key, identity in before.items() if key not in after],
        ranks=[RankChange(names[key], was, now) for key, was, now in ranks if was != now],
        games=[
            GameChange(
                pairing[0],
                names[pairing[1]],
                names[pairing[2]],
                old_games[pairing],
                new_games[pairing],
            )
            for pairing in sorted(old_games.keys() | new_games.keys())
            if sorted(old_games[pairing]) != sorted(new_games[pairing])
        ],
    )


def _changed_facts(old: Report, new: Report) -> list[FactChange]:
    changed = [fact for fact in FACT_LABELS if getattr(old, fact) != getattr(new, fact)]
    return [
        FactChange(str(FACT_LABELS[fact]), shown_fact(old, fact), shown_fact(new, fact))
        for fact in changed
    ]


def _by_person(*versions: Mapping[int, Identity]) -> list[dict[str, Identity]]:
    """Someone with a record in both versions goes by it; the others go by name, namesakes in their order."""
    records = [{each.player for each in version.values() if each.player} for version in versions]
    outsiders = {
        plain_name(each.entrant.name)
        for version in versions
        for each in version.values()
        if not each.player
    }
    keyed = []
    for version in versions:
        seen: Counter[str] = Counter()
        people = {}
        for each in version.values():
            name = plain_name(each.entrant.name)
            if each.player and (
                name not in outsiders or all(each.player in own for own in records)
            ):
                name = f"#{each.player.pk}"
            seen[name] += 1
            people[f"{name} {seen[name]}"] = each
        keyed.append(people)
    return keyed


def _games(
    report: Report, people: Mapping[str, Identity]
) -> defaultdict[tuple[int, str, str], list[Outcome]]:
    keys = {identity.entrant.no: key for key, identity in people.items()}
    games = defaultdict(list)
    for game in report.games:
        if game.white in keys and game.black in keys:
            white, black = HALVES[game.outcome]
            (first, scored), (second, conceded) = sorted(
                [(keys[game.white], white), (keys[game.black], black)]
            )
            games[game.round or 0, first, second].append(
                Outcome(scored, conceded, game.played, game.rated)
            )
    return games
