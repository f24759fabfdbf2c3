"""The differences between two versions of a report.

They are found by person and not by start number, which a new file may have changed.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from accounts.actors import Actor
from tournaments.comparison.entrant_changes import EntrantChange, entrant_changes
from tournaments.comparison.game_changes import (
    GameChange,
    KeyedGames,
    changed_games,
    reordered_people,
)
from tournaments.display.facts import FACT_LABELS, format_fact
from tournaments.entrants.identities import Identity, identities_of, identities_seen_by
from tournaments.models import Submission
from tournaments.report import Report
from tournaments.validation.fingerprints import plain_name


class FactChange(NamedTuple):
    label: str
    old: str
    new: str


class RankChange(NamedTuple):
    name: str
    old: int | None
    new: int | None


class VersionDifferences(NamedTuple):
    old: Submission
    new: Submission
    facts: list[FactChange]
    joined: list[Identity]
    left: list[Identity]
    ranks: list[RankChange]
    games: list[GameChange]
    entrants: list[EntrantChange]
    reordered: list[str]  # The names of those whose games are the same, but in another order.

    @property
    def any(self) -> bool:
        of_people = self.joined or self.left or self.entrants or self.ranks
        return bool(self.facts or of_people or self.games or self.reordered)


def differences_from_last(actor: Actor, submission: Submission) -> VersionDifferences | None:
    """Returns the differences from the version before, or None for a first version."""
    earlier = submission.section.submissions.filter(version__lt=submission.version)
    previous = earlier.order_by("version").last()
    return differences_between(actor, previous, submission) if previous else None


def differences_between(actor: Actor, old: Submission, new: Submission) -> VersionDifferences:
    old_identities = list(identities_seen_by(actor, identities_of(old)).values())
    new_identities = list(identities_seen_by(actor, identities_of(new)).values())
    known_by_record = _players_known_by_record(old_identities, new_identities)
    before = _by_person(old_identities, known_by_record)
    after = _by_person(new_identities, known_by_record)
    names = {key: identity.name for key, identity in (before | after).items()}
    old_games = _keyed_games(old.report, before)
    new_games = _keyed_games(new.report, after)
    order_counts = new.section.traits.has_new_player_k
    reordered = reordered_people(old_games, new_games) if order_counts else []
    return VersionDifferences(
        old=old,
        new=new,
        facts=_changed_facts(old.report, new.report),
        joined=[identity for key, identity in after.items() if key not in before],
        left=[identity for key, identity in before.items() if key not in after],
        ranks=_changed_ranks(before, after),
        games=changed_games(old_games, new_games, names),
        entrants=_changed_entrants(new, before, after),
        reordered=[names[key] for key in reordered],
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


def _changed_entrants(
    new: Submission, before: Mapping[str, Identity], after: Mapping[str, Identity]
) -> list[EntrantChange]:
    rulebook = new.section.traits
    registered = {no for no, link in new.links.items() if link.was_newcomer}
    changes: list[EntrantChange] = []
    for key, identity in after.items():
        if key in before:
            was_registered = identity.entrant.no in registered
            changes += entrant_changes(rulebook, before[key], identity, was_registered)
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


def _keyed_games(report: Report, people: Mapping[str, Identity]) -> KeyedGames:
    keys = {identity.entrant.no: key for key, identity in people.items()}
    return KeyedGames(report.games, keys)
