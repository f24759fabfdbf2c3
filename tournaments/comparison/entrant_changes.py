"""What differs about one entrant who is in both of two versions."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from players.models import Player
from rating_engine.traits import SystemTraits
from tournaments.entrants.identities import Identity

# The fields of `ReportEntrant`, except the start number and the final place.
FILE_LABELS = {
    "name": _("Name"),
    "id": _("Number in the register"),
    "sex": _("Sex"),
    "byes": _("Byes"),
    "bye_rounds": _("Rounds of byes"),
    "rating": _("Rating"),
    "games": _("Games"),
    "title": _("Title"),
    "fmjd": _("FMJD rating"),
    "guest": _("Guest"),
    "birth_date": _("Birth date or year"),
    "fide_id": _("FIDE ID"),
    "fmjd_id": _("FMJD ID"),
    "club": _("Club"),
    "region": _("Region"),
    "consent": _("Consent"),
}


class EntrantChange(NamedTuple):
    name: str
    label: str
    old: str
    new: str


def entrant_changes(
    rulebook: SystemTraits, old: Identity, new: Identity, was_registered: bool
) -> Iterator[EntrantChange]:
    """Yields each difference. The identities are as the reader may see them.

    `was_registered` says that approving the new version made this newcomer's record.
    """
    if old.kind == "newcomer" and was_registered:
        old_facts = {}
        new_facts = {}
    else:
        old_facts = {gettext("Identified as"): describe_identity(old)}
        new_facts = {gettext("Identified as"): describe_identity(new)}
    # A record's birth date and consent are not for every reader of the report.
    with_private = old.player is None and new.player is None
    old_facts |= _decided_facts(rulebook, old.person, with_private)
    new_facts |= _decided_facts(rulebook, new.person, with_private)
    changes = [
        EntrantChange(new.name, label, old=old_facts[label], new=value)
        for label, value in new_facts.items()
        if old_facts[label] != value
    ]
    yield from changes

    for field, label in FILE_LABELS.items():
        change = EntrantChange(
            new.name, str(label), old=_file_fact(old, field), new=_file_fact(new, field)
        )
        if change.old != change.new and change not in changes:
            yield change._replace(label=gettext("%(fact)s, in the report") % {"fact": label})


def describe_identity(identity: Identity) -> str:
    """Says who the entrant is taken to be: a player's number, or that there is no record."""
    if identity.kind == "player":
        return identity.person.number
    if identity.kind == "newcomer":
        return f"{pgettext('to the register', 'Newcomer')} {identity.person.number}".strip()
    return gettext("Guest") if identity.kind == "guest" else gettext("Not identified")


def _decided_facts(rulebook: SystemTraits, person: Player, with_private: bool) -> dict[str, str]:
    """Returns the facts that the entrant is rated and registered with, by their labels."""
    facts = {gettext("Sex"): person.get_sex_display(), gettext("Title"): person.title}
    if rulebook.takes_fmjd_ratings:
        facts[gettext("FMJD rating")] = str(getattr(person, rulebook.outside_rating) or "")
    if with_private:
        facts[gettext("Birth date or year")] = person.birth
        facts[gettext("Consent")] = person.get_consent_display()
    return facts


def _file_fact(identity: Identity, field: str) -> str:
    value = getattr(identity.entrant, field)
    if field == "guest":
        return gettext("Yes") if value else gettext("No")
    if field == "consent":
        return str(Player.Consent(value or "").label)
    if value is None:
        return ""
    if field == "sex":
        return str(Player.Sex(value).label)
    return f"{value:g}" if field == "byes" else str(value)
