"""Sending a query, finding it again by its reference, and answering it."""

import secrets
import textwrap

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from common.findings import Refusal, text
from common.spreadsheets.cells import to_half_width
from players.models import Player
from publication.models.queries import Query
from tournaments.models import Section

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # Nothing that is mistaken for another character.
REFERENCE_LENGTH = 12
GROUP_LENGTH = 4


def format_reference(typed: str) -> str:
    """Returns a reference as it is stored: `7k3m 9qxp2d4f` gives `7K3M-9QXP-2D4F`."""
    characters = "".join(filter(str.isalnum, to_half_width(typed).upper()))
    return "-".join(textwrap.wrap(characters, GROUP_LENGTH))


def _new_reference() -> str:
    characters = [secrets.choice(ALPHABET) for _ in range(REFERENCE_LENGTH)]
    return format_reference("".join(characters))


def send_query(
    player: Player,
    message: str,
    *,
    system: str = "",
    section: Section | None = None,
    contact: str = "",
) -> Query:
    """Stores a query, which anyone may send.

    It goes to the officers of the section, or else to those of the player's home.
    """
    return Query.objects.create(
        reference=_new_reference(),
        player=player,
        system=section.system if section else system,
        section=section,
        authority_id=section.authority_id if section else player.home_id,
        message=message,
        contact=contact,
    )


def find_query(reference: str) -> Query | None:
    """Returns the query with this reference, however it was typed."""
    queries = Query.objects.select_related("section")
    return queries.filter(reference=format_reference(reference)).first()


def queries_for(actor: Actor) -> QuerySet[Query]:
    """Returns the queries that the actor may answer, oldest first."""
    if not actor.is_officer:
        return Query.objects.none()
    queries = Query.objects.filter(actor.covering("authority__path"))
    if actor.systems is not None:
        queries = queries.filter(system__in=["", *actor.systems])
    return queries.select_related("player__home", "section").order_by("created_at")


def open_queries(actor: Actor) -> QuerySet[Query]:
    """Returns the queries that await the actor's answer."""
    return queries_for(actor).filter(answered_at=None)


def answered_queries(actor: Actor) -> QuerySet[Query]:
    """Returns the answered queries in the actor's scope, the latest answer first."""
    answered = queries_for(actor).exclude(answered_at=None)
    return answered.select_related("answered_by").order_by("-answered_at", "-pk")


@transaction.atomic
def answer_query(actor: Actor, query: Query, outcome: str, answer: str) -> None:
    """Answers a query, once only, and erases its sender's contact details."""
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
    summary = text(
        "Answered query %(query)s about player %(number)s.",
        query=query.pk,
        number=query.player.number,
    )
    audit.record(
        actor,
        "answer-query",
        summary,
        subject=f"player:{query.player.number}",
        system=query.system,
        authority_path=query.authority.path,
        outcome=outcome,
    )
