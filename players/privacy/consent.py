"""Whose names are masked, for the officers who can record consent."""

from django.db.models import Count, Q, QuerySet

from accounts.actors import Actor
from players.models import Player
from players.privacy.public import name_is_public
from players.register import own_players

# Why a name is masked. Each masked player has exactly one cause.
CAUSES = {
    "young": Q(consent=Player.Consent.UNKNOWN, birth_year__isnull=False),
    "ageless": Q(consent=Player.Consent.UNKNOWN, birth_year=None),
    "refused": Q(consent=Player.Consent.REFUSED),
}


def masked_players(actor: Actor) -> QuerySet[Player]:
    return own_players(actor).exclude(name_is_public())


def count_masked(actor: Actor) -> int:
    return masked_players(actor).count()


def count_masked_by_cause(actor: Actor) -> dict[str, int]:
    counts = {cause: Count("id", filter=condition) for cause, condition in CAUSES.items()}
    return masked_players(actor).aggregate(**counts)
