"""Sending a query, finding it again by its reference, and answering it."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.audit import record
from common.findings import Refusal, text
from common.spreadsheets.cells import narrow
from players.models import Player
from publication.models.queries import Query
from tournaments.models import Tournament

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # Nothing that is mistaken for another character.
REFERENCE_LENGTH = 12


def spell_reference(typed: str) -> str:
    """`7k3m 9qxp2d4f` is `7K3M-9QXP-2D4F`."""
    letters = "".join(filter(str.isalnum, narrow(typed).upper()))
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def send_query(
    player: Player,
    message: str,
    *,
    system: str = "",
    tournament: Tournament | None = None,
    contact: str = "",
) -> Query:
    """Anyone may send one. It goes to the officers of the event, or else to those of the player's home."""
    return Query.objects.create(
        reference=spell_reference(
            "".join(secrets.choice(ALPHABET) for _ in range(REFERENCE_LENGTH))
        ),
        player=player,
        system=tournament.system if tournament else system,
        tournament=tournament,
        authority_id=tournament.authority_id if tournament else player.home_id,
        message=message,
        contact=contact,
    )


def find_query(reference: str) -> Query | None:
    return (
        Query.objects.filter(reference=spell_reference(reference))
        .select_related("tournament")
        .first()
    )


def queries_for(actor: Actor) -> QuerySet[Query]:
    """Those that the actor may answer, oldest first."""
    if not actor.is_officer:
        return Query.objects.none()
    queries = Query.objects.filter(actor.covering("authority__path"))
    if actor.systems is not None:
        queries = queries.filter(system__in=["", *actor.systems])
    return queries.select_related("player", "tournament").order_by("created_at")


def open_queries(actor: Actor) -> QuerySet[Query]:
    return queries_for(actor).filter(answered_at=None)


@transaction.atomic
def answer_query(actor: Actor, query: Query, outcome: str, answer: str) -> None:
    actor.require_officer(query.system or None, query.authority.path)
    if outcome not in Query.Outcome.values or not answer.strip():
        raise Refusal(text("Choose an outcome and write an answer."))
    answered = Query.objects.filter(pk=query.pk, answered_at=None).update(
        outcome=outcome,
        answer=answer.strip(),
        answered_by=actor.user,
        answered_at=timezone.now(),
        contact="",
    )
    if not answered:
        raise Refusal(text("This query has already been answered."))
    record(
        actor,
        "answer-query",
        text(
            "Answered query %(query)s about player %(number)s.",
            query=query.pk,
            number=query.player.number,
        ),
        subject=f"player:{query.player.number}",
        system=query.system,
        authority_path=query.authority.path,
        outcome=outcome,
    )
