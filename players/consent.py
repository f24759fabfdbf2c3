"""Whose names are masked, for the officers who can record consent."""

from django.db.models import Count, Q, QuerySet

from accounts.actors import Actor
from players.models import Player
from players.privacy import named_q

# Why a name is masked. Each masked player has exactly one cause.
CAUSES = {
    "young": Q(consent=Player.Consent.UNKNOWN, birth_year__isnull=False),
    "ageless": Q(consent=Player.Consent.UNKNOWN, birth_year=None),
    "refused": Q(consent=Player.Consent.REFUSED),
}


def masked_players(actor: Actor) -> QuerySet[Player]:
    return Player.objects.filter(actor.covering("home__path"), merged_into=None).exclude(named_q())


def count_masked(actor: Actor) -> int:
    return masked_players(actor).count()


def masked_by_cause(actor: Actor) -> dict[str, int]:
    return masked_players(actor).aggregate(
        **{cause: Count("id", filter=which) for cause, which in CAUSES.items()}
    )
