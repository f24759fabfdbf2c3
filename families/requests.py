"""Sends a family's or a visitor's request, and lets the right officer settle it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority, Permission
from common.findings import Refusal, text
from families.access import FAMILY, Family
from families.links import FamilyCard, add_link, entry_about
from families.models import VISITORS_KINDS, FamilyRequest
from players.facts.cells import refuse_identity_card
from players.matching.lists import ListedCandidate, match_rows
from players.matching.sections import SectionToMatch
from players.models import Player
from players.register import register_players
from players.storing import lock_register
from tournaments.report import ReportEntrant

Outcome = FamilyRequest.Outcome
KEPT_AFTER_CLOSING = timedelta(days=30)


@transaction.atomic
def send_visitors_request(kind: str, authority: Authority, **details: str) -> None:
    """Stores a request once. It does not read the register, so even its time tells nothing."""
    _store_once(kind=kind, authority=authority, **details)


@transaction.atomic
def send_familys_request(family: Family, kind: str, **details: str) -> None:
    """Stores a request for a correction or for erasure, once."""
    link = family.link
    is_new = _store_once(
        kind=kind, player_id=link.player_id, link=link, by_coachs_card=link.by_coach, **details
    )
    if is_new:
        if kind == FamilyRequest.Kind.ERASURE:
            summary = text("Asked for the erasure of %(id)s", id=family.player.number)
        else:
            summary = text("Asked for a correction to %(id)s", id=family.player.number)
        entry_about(family.player, FAMILY, "send-family-request", summary).save()


def _store_once(**fields: object) -> bool:
    """Stores a request unless the same one is open. These forms have no token to tell a repeat."""
    lock_register()
    if FamilyRequest.objects.filter(closed_at=None, **fields).exists():
        return False
    FamilyRequest.objects.create(**fields)
    return True


def requests_for(actor: Actor) -> QuerySet[FamilyRequest]:
    """Returns the requests that an officer who keeps the register may read, oldest first.

    A visitor's goes by the place that they gave, and by the home of any number that they gave.
    Once it is granted it names a player, and only that player's officers read it.
    """
    if not actor.holds(Permission.REGISTER):
        return FamilyRequest.objects.none()
    requests = FamilyRequest.objects.select_related("player__home", "authority").order_by("pk")
    if actor.is_national:
        return requests
    own = Player.objects.filter(
        (Q(merged_into=None) & actor.covering("home__path"))
        | actor.covering("merged_into__home__path")
    )
    has_own_number = Q(Exists(own.filter(number=OuterRef("number"))))
    return requests.filter(
        Q(Exists(own.filter(pk=OuterRef("player"))))
        | (Q(player=None) & (has_own_number | actor.covering("authority__path")))
    )


def open_requests(actor: Actor) -> QuerySet[FamilyRequest]:
    return requests_for(actor).filter(closed_at=None)


def likely_players(actor: Actor, request: FamilyRequest) -> list[ListedCandidate]:
    """Returns the records that a visitor may mean, as far as the officer may see them."""
    described = ReportEntrant(
        no=1,
        name=request.name,
        id=request.number or None,
        sex="F" if request.sex == Player.Sex.FEMALE else "M",
        birth_date=request.birth,
        region=request.authority.path if request.authority else None,
        club=request.club or None,
    )
    return match_rows(actor, SectionToMatch([described]))[described.no].candidates


@transaction.atomic
def register_applicant(actor: Actor, request: FamilyRequest) -> FamilyCard:
    """Registers the player whom a visitor described, and makes the family's link."""
    _lock_open(actor, request, *VISITORS_KINDS)
    home = request.authority
    if home is None or not actor.covers(home.path):
        home = Authority.objects.get(path=actor.authority_path)
    player = Player(name=request.name, sex=request.sex, home=home)
    player.birth = request.birth
    player.club = request.club
    register_players(actor, [player])
    return grant_link(actor, request, player.number)


@transaction.atomic
def grant_link(actor: Actor, request: FamilyRequest, number: str) -> FamilyCard:
    """Makes a link for the record that a visitor meant. Any earlier link goes on working."""
    _lock_open(actor, request, *VISITORS_KINDS)
    card = add_link(actor, number)
    request.player = card.player
    _close(actor, request, Outcome.DONE, answer="")
    return card


@transaction.atomic
def confirm_correction(actor: Actor, request: FamilyRequest, answer: str) -> None:
    """Tells a family that the record has been corrected."""
    _lock_open(actor, request, FamilyRequest.Kind.CORRECTION)
    _close(actor, request, Outcome.DONE, answer)


@transaction.atomic
def decline_request(actor: Actor, request: FamilyRequest, answer: str) -> None:
    """Declines any request. A family reads the reason on its page; a visitor is told nothing."""
    _lock_open(actor, request, *FamilyRequest.Kind.values)
    if not answer.strip() and not request.is_visitors:
        raise Refusal(text("Tell the family why the request is declined."))
    _close(actor, request, Outcome.DECLINED, answer)


def forget_closed_requests() -> None:
    """Deletes what visitors wrote, once the officer has had time to hand the card over."""
    closed = FamilyRequest.objects.filter(closed_at__lt=timezone.now() - KEPT_AFTER_CLOSING)
    old = closed.filter(kind__in=VISITORS_KINDS)
    if old.exists():  # Or it would wait for SQLite's write lock, for nothing.
        old.delete()


def _lock_open(actor: Actor, request: FamilyRequest, *kinds: str) -> None:
    actor.require(Permission.REGISTER, path=actor.authority_path)
    lock_register()
    if not open_requests(actor).filter(pk=request.pk, kind__in=kinds).exists():
        raise Refusal(text("This request has been settled already, or cannot be settled so."))


def _close(actor: Actor, request: FamilyRequest, outcome: str, answer: str) -> None:
    refuse_identity_card(answer)
    request.outcome = outcome
    request.answer = answer.strip()
    request.closed_by = actor.user
    request.closed_at = timezone.now()
    request.save()
    if outcome == Outcome.DONE:
        summary = text("Carried out family request %(request)s", request=request.pk)
    else:
        summary = text("Declined family request %(request)s", request=request.pk)
    if request.player:
        entry_about(request.player, actor, "close-family-request", summary).save()
    else:
        record(actor, "close-family-request", summary, authority_path=actor.authority_path)
