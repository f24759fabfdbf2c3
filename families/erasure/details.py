"""What the register and the family's rows hold on the player who is to be erased."""

from dataclasses import dataclass, field
from functools import cached_property

from families.models import FamilyRequest, Subscription
from players.matching.details import bare_id
from players.merged import with_merged_ids
from players.models import Appearance, Change, GuardianConsent, Player, RosterMember, SearchKey
from players.names import names_agree, sounds, split_scripts
from players.search.index import WHOLE_NAME
from publication.models import Query


@dataclass
class KnownDetails:
    """Every value that a player's records have or once had."""

    records: dict[int, Player]  # By id, the kept one first.
    names: set[str] = field(default_factory=set)
    births: set[str] = field(default_factory=set)
    outside_ids: set[str] = field(default_factory=set)
    clubs: set[str] = field(default_factory=set)
    guardians: set[str] = field(default_factory=set)
    contacts: set[str] = field(default_factory=set)
    _has_namesake: dict[str, bool] = field(default_factory=dict)

    @property
    def player(self) -> Player:
        return next(iter(self.records.values()))

    @cached_property
    def numbers(self) -> set[str]:
        return {record.number for record in self.records.values()}

    def answers_to(self, name: str) -> bool:
        return any(names_agree(name, own) for own in self.names)

    def may_be_born(self, birth: str) -> bool:
        """Says whether a date or a year agrees with what is known, if anything is."""
        agreeing = [own for own in self.births if own.startswith(birth) or birth.startswith(own)]
        return bool(agreeing) or not self.births

    def was_born_on(self, birth: str) -> bool:
        return is_full_date(birth) and birth in self.births

    def has_namesake(self, name: str) -> bool:
        """Says whether anyone else in the register could be meant by this name."""
        if name not in self._has_namesake:
            keys = [WHOLE_NAME + sound for part in split_scripts(name) for sound in sounds(part)]
            others = SearchKey.objects.filter(key__among=keys).exclude(player__in=self.records)
            their_names = set(others.values_list("player__name", flat=True))
            self._has_namesake[name] = any(names_agree(name, other) for other in their_names)
        return self._has_namesake[name]

    def add(self, *, name: str = "", birth: str | None = "", outside_id: str | None = "") -> None:
        if name:
            self.names.update([name, *split_scripts(name)])
        if birth:
            self.births.add(birth)
        if outside_id and bare_id(outside_id):
            self.outside_ids.add(bare_id(outside_id))


def is_full_date(birth: str) -> bool:
    return len(birth) == len("2010-03-07")


def known_details(player: Player) -> KnownDetails:
    """Gathers the details of a kept record, and of the records that were merged into it."""
    ids = with_merged_ids(player.pk)
    records = Player.objects.in_bulk(ids)
    known = KnownDetails({pk: records[pk] for pk in ids})
    for record in records.values():
        known.add(name=record.name, birth=record.birth, outside_id=record.fide_id)
        known.add(outside_id=record.fmjd_id)
    for facts in Change.objects.filter(player__in=ids).values_list("facts", flat=True):
        for name in facts.get("name", ()):
            known.add(name=name)
        for birth in facts.get("birth", ()):
            known.add(birth=birth)
        for outside_id in [*facts.get("fide_id", ()), *facts.get("fmjd_id", ())]:
            known.add(outside_id=outside_id)
    appearances = Appearance.objects.filter(player__in=ids)
    for name in appearances.values_list("other_name", flat=True):
        known.add(name=name)
    for rows in (appearances.exclude(spelling=None), RosterMember.objects.filter(player__in=ids)):
        known.clubs.update(rows.values_list("spelling__text", flat=True))

    declarations = GuardianConsent.objects.filter(player__in=ids)
    known.guardians.update(declarations.values_list("guardian", flat=True))
    for request in requests_about(known):
        known.guardians.add(request.guardian)
        known.contacts.add(request.contact)
        known.clubs.add(request.club)
    subscriptions = Subscription.objects.filter(link__player__in=ids)
    known.contacts.update(subscriptions.values_list("email", flat=True))
    known.contacts.update(Query.objects.filter(player__in=ids).values_list("contact", flat=True))
    return known


def requests_about(known: KnownDetails) -> list[FamilyRequest]:
    """Returns the family's requests, and those of visitors who can only mean this player."""
    found = list(FamilyRequest.objects.filter(player__in=known.records))
    for request in FamilyRequest.objects.filter(player=None):
        if not known.answers_to(request.name):
            continue
        is_certain = request.number in known.numbers or known.was_born_on(request.birth)
        fits = not request.number and known.may_be_born(request.birth)
        if is_certain or (fits and not known.has_namesake(request.name)):
            found.append(request)
    return found
