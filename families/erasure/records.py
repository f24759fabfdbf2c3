"""Empties the player's records, and deletes the rows that are about nobody else."""

from django.utils import timezone

from accounts.models import Authority, Invitation, User
from families.erasure.details import KnownDetails, requests_about
from families.models import FamilyLink, FamilyRequest, NamedCertificate
from players.list_facts import log_edit
from players.models import (
    Appearance,
    Change,
    Club,
    ClubSpelling,
    GuardianConsent,
    RosterMember,
    Transfer,
)
from players.privacy.erased import bare_name
from players.search.index import renew_in_index
from publication.models import Query

OWN_TABLES = (
    GuardianConsent,
    Change,
    Appearance,
    RosterMember,
    NamedCertificate,
    FamilyLink,
    Query,
)


def clubs_of_nobody_else(known: KnownDetails) -> list[Club]:
    """Returns the player's schools and clubs that have no other player, and no coach."""
    found = []
    for club in Club.objects.filter(spellings__text__in=known.clubs).distinct():
        texts = club.spellings.values("text")
        users = [
            Appearance.objects.filter(spelling__club=club).exclude(player__in=known.records),
            RosterMember.objects.filter(spelling__club=club).exclude(player__in=known.records),
            User.objects.filter(club__in=texts),
            Invitation.objects.filter(club__in=texts),
        ]
        if not any(rows.exists() for rows in users):
            found.append(club)
    return found


def unshared_club_names(known: KnownDetails, own_clubs: list[Club]) -> set[str]:
    """Returns the spellings that say something of this player only. A place's name does not."""
    spellings = ClubSpelling.objects.values_list("text", flat=True)
    names = known.clubs - set(spellings.filter(text__in=known.clubs))
    names.update(spellings.filter(club__in=own_clubs))
    return {name for name in names if not Authority.objects.filter(path__contains=name).exists()}


def erase_records(known: KnownDetails, own_clubs: list[Club]) -> None:
    requests = [request.pk for request in requests_about(known)]
    FamilyRequest.objects.filter(pk__in=requests).delete()
    for model in OWN_TABLES:
        model.objects.filter(player__in=known.records).delete()
    ClubSpelling.objects.filter(club__in=own_clubs).delete()
    Club.objects.filter(pk__in=[club.pk for club in own_clubs]).delete()
    transfers = Transfer.objects.filter(player__in=known.records, state__in=Transfer.OPEN_STATES)
    transfers.update(state=Transfer.State.CANCELLED)

    for record in known.records.values():
        record.name = bare_name(record.number)
        record.birth = None
        record.earliest_birth_year = None
        record.fide_id = ""
        record.fmjd_id = ""
        record.consent = ""
        record.erased_on = timezone.localdate()
        record.save()
    log_edit(known.records)
    renew_in_index(list(known.records.values()))
