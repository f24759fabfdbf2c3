"""Who each entrant of a submission is, as things stand now."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import msgspec

from accounts.actors import Actor
from players.merged import kept_records, players_by_id
from players.models import Player
from players.privacy.disclosure import seen_by
from rating_engine.traits import SystemTraits
from tournaments.entrants.links import Link
from tournaments.models import Section, Submission
from tournaments.report import ReportEntrant

IdentityKind = Literal["player", "newcomer", "guest", "unidentified"]


class Identity(NamedTuple):
    kind: IdentityKind
    entrant: ReportEntrant
    # Unsaved unless `kind` is "player", so that sex, title and outside ratings read alike for all.
    person: Player

    @property
    def player(self) -> Player | None:
        return self.person if self.kind == "player" else None

    @property
    def name(self) -> str:
        return self.person.name


def identities_of(submission: Submission) -> dict[int, Identity]:
    """Returns each entrant's identity by start number, following merges.

    The players come with their `home` loaded.
    """
    links = links_in_force(submission)
    rulebook = submission.section.traits
    players = players_by_id(link.player for link in links.values() if link.player)
    players |= kept_records(players.values())
    identities = {}
    for entrant in submission.report.players:
        link = links.get(entrant.no)
        if link and link.player:
            identities[entrant.no] = Identity("player", entrant, players[link.player])
        else:
            identities[entrant.no] = _unregistered_identity(rulebook, entrant, link)
    return identities


def links_in_force(submission: Submission) -> dict[int, Link]:
    """Returns the links, with the record of each newcomer whom another section has registered."""
    links = submission.links
    if not any(link.kind == "newcomer" and link.newcomer_key for link in links.values()):
        return links
    registered = former_newcomers(submission.section)
    for no, link in links.items():
        if link.kind == "newcomer":
            links[no] = registered.get(link.newcomer_key, link)
    return links


def former_newcomers(section: Section) -> dict[str, Link]:
    """Returns, by newcomer key, the links to records in the tournament's other sections."""
    others = Section.objects.filter(tournament=section.tournament_id).exclude(pk=section.pk)
    former = {}
    for links_json in others.exclude(current=None).values_list("current__links_json", flat=True):
        for link in msgspec.json.decode(links_json, type=dict[int, Link]).values():
            if link.player and link.newcomer_key:
                former[link.newcomer_key] = msgspec.structs.replace(link, instead_of=None)
    return former


def identities_seen_by(actor: Actor, identities: Mapping[int, Identity]) -> dict[int, Identity]:
    """Returns the identities for showing to the actor. The report's names count as given."""
    seen = dict(identities)
    for no, identity in identities.items():
        if identity.player:
            person = seen_by(actor, identity.player, identity.entrant.name)
            seen[no] = identity._replace(person=person)
    return seen


def _unregistered_identity(
    rulebook: SystemTraits, entrant: ReportEntrant, link: Link | None
) -> Identity:
    facts = link or Link.as_in_file("newcomer", entrant)
    person = Player(
        name=entrant.name,
        number=facts.number,
        sex=facts.sex,
        title=facts.title,
        consent=facts.consent,
    )
    person.birth = facts.birth_date
    if rulebook.takes_fmjd_ratings:
        setattr(person, rulebook.outside_rating, facts.fmjd)
    return Identity(link.kind if link else "unidentified", entrant, person)
