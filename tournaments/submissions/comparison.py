"""The differences between two versions of a report.

They are found by person and not by start number, which a new file may have changed.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from accounts.actors import Actor
from tournaments.display.facts import FACT_LABELS, format_fact
from tournaments.entrants.identities import Identity, identities_of, identities_seen_by
from tournaments.models import Submission
from tournaments.report import HALF_POINTS, Report
from tournaments.validation.fingerprints import plain_name


class FactChange(NamedTuple):
    label: str
    old: str
    new: str


class RankChange(NamedTuple):
    name: str
    old: int | None
    new: int | None


class Pairing(NamedTuple):
    """Two people's keys, in sorted order, and the round in which they met (0 if unknown)."""

    round: int
    first: str
    second: str


class GameScore(NamedTuple):
    """The half points of the first player of a pairing and of the second."""

    first: int
    second: int
    played: bool
    rated: bool


class GameChange(NamedTuple):
    round: int
    first: str
    second: str
    old: list[GameScore]
    new: list[GameScore]


class VersionDifferences(NamedTuple):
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


def differences_from_last(actor: Actor, submission: Submission) -> VersionDifferences | None:
    """Returns the differences from the version before, or None for a first version."""
    earlier = submission.tournament.submissions.filter(version__lt=submission.version)
    previous = earlier.order_by("version").last()
    return differences_between(actor, previous, submission) if previous else None


def differences_between(actor: Actor, old: Submission, new: Submission) -> VersionDifferences:
    old_identities = list(identities_seen_by(actor, identities_of(old)).values())
    new_identities = list(identities_seen_by(actor, identities_of(new)).values())
    known_by_record = _players_known_by_record(old_identities, new_identities)
    before = _by_person(old_identities, known_by_record)
    after = _by_person(new_identities, known_by_record)
    names = {key: identity.name for key, identity in (before | after).items()}
    old_scores = _scores_by_pairing(old.report, before)
    new_scores = _scores_by_pairing(new.report, after)
    return VersionDifferences(
        old=old,
        new=new,
        facts=_changed_facts(old.report, new.report),
        joined=[identity for key, identity in after.items() if key not in before],
        left=[identity for key, identity in before.items() if key not in after],
        ranks=_changed_ranks(before, after),
        games=_changed_games(old_scores, new_scores, names),
    )


def _changed_facts(old: Report, new: Report) -> list[FactChange]:
    return [
        FactChange(label=str(label), old=format_fact(old, fact), new=format_fact(new, fact))
        for fact, label in FACT_LABELS.items()
        if getattr(old, fact) != getattr(new, fact)
    ]


def _changed_ranks(
    before: Mapping[str, Identity], after: Mapping[str, Identity]
) -> list[RankChange]:
    return [
        RankChange(name=identity.name, old=before[key].entrant.rank, new=identity.entrant.rank)
        for key, identity in after.items()
        if key in before and before[key].entrant.rank != identity.entrant.rank
    ]


def _changed_games(
    old: Mapping[Pairing, list[GameScore]],
    new: Mapping[Pairing, list[GameScore]],
    names: Mapping[str, str],
) -> list[GameChange]:
    changes = []
    for pairing in sorted(old.keys() | new.keys()):
        change = GameChange(
            round=pairing.round,
            first=names[pairing.first],
            second=names[pairing.second],
            old=old.get(pairing, []),
            new=new.get(pairing, []),
        )
        if sorted(change.old) != sorted(change.new):
            changes.append(change)
    return changes


def _players_known_by_record(old: list[Identity], new: list[Identity]) -> set[int]:
    """Returns the ids of the players who can be compared by record and not by name.

    A player in one version only may be the other version's unregistered entrant of that name.
    """
    old_ids = {identity.player.pk for identity in old if identity.player}
    new_ids = {identity.player.pk for identity in new if identity.player}
    unregistered = {plain_name(each.entrant.name) for each in old + new if not each.player}
    player_ids = old_ids & new_ids
    for identity in old + new:
        if identity.player and plain_name(identity.entrant.name) not in unregistered:
            player_ids.add(identity.player.pk)
    return player_ids


def _by_person(identities: list[Identity], known_by_record: set[int]) -> dict[str, Identity]:
    """Returns the identities under keys that hold across versions. Namesakes keep their order."""
    times_seen: Counter[str] = Counter()
    people = {}
    for identity in identities:
        if identity.player and identity.player.pk in known_by_record:
            label = f"#{identity.player.pk}"
        else:
            label = plain_name(identity.entrant.name)
        times_seen[label] += 1
        people[f"{label} {times_seen[label]}"] = identity
    return people


def _scores_by_pairing(
    report: Report, people: Mapping[str, Identity]
) -> dict[Pairing, list[GameScore]]:
    keys = {identity.entrant.no: key for key, identity in people.items()}
    scores = defaultdict(list)
    for game in report.games:
        if game.white not in keys or game.black not in keys:
            continue
        white_halves, black_halves = HALF_POINTS[game.outcome]
        halves = {keys[game.white]: white_halves, keys[game.black]: black_halves}
        first = min(halves)
        second = max(halves)
        score = GameScore(halves[first], halves[second], played=game.played, rated=game.rated)
        scores[Pairing(game.round or 0, first, second)].append(score)
    return scores
