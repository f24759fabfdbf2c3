"""How accounts come to be: by invitation, and the very first by a link that only the server's console shows."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority, Invitation, User
from accounts.notices import try_to_mail
from accounts.people import Grant, record_about, require_unused_email
from accounts.tokens import digest_of, new_secret
from common.findings import Refusal, text
from rating_engine import RULEBOOKS

VALID_DAYS = 7


class Newcomer(NamedTuple):
    username: str
    name: str
    email: str
    password: str


@transaction.atomic
def invite(actor: Actor, name: str, email: str, grant: Grant) -> str:
    """Returns the path of the link, which can be handed over by any means and is never shown again."""
    grant.require_within(actor)
    require_unused_email(email)
    secret = new_secret()
    invitation = Invitation.objects.create(
        digest=digest_of(secret),
        name=name,
        email=email,
        invited_by=actor.user,
        expires_at=timezone.now() + timedelta(days=VALID_DAYS),
        **grant._asdict(),
    )
    summary = text("Invited %(name)s", name=name)
    subject, path = f"invitation:{invitation.pk}", grant.authority.path
    record(
        actor, "invite", summary, subject=subject, authority_path=path, grant=grant.for_the_log()
    )
    return reverse("people:join", args=[secret])


def mail_invitation(email: str, link: str) -> bool:
    """Sent at once rather than by a task, so that the link's secret is never stored."""
    body = _(
        "You are invited to the ratings office. Open this link within %(days)s days to create your account:"
    )
    return bool(settings.HAS_MAIL_SERVER and email) and try_to_mail(
        email,
        _("Your invitation to the ratings office"),
        f"{body % {'days': VALID_DAYS}}\n\n{link}",
    )


@transaction.atomic
def cancel_invitation(actor: Actor, invitation: Invitation) -> None:
    Grant.of(invitation).require_within(actor)
    summary = text("Cancelled the invitation of %(name)s", name=invitation.name)
    subject, path = f"invitation:{invitation.pk}", invitation.authority.path
    record(actor, "cancel_invitation", summary, subject=subject, authority_path=path)
    invitation.delete()


def open_invitations() -> QuerySet[Invitation]:
    return (
        Invitation.objects.filter(expires_at__gt=timezone.now())
        .select_related("authority")
        .order_by("pk")
    )


def first_officer_path() -> str | None:
    return None if User.objects.exists() else reverse("people:join", args=[_first_secret()])


def find_invitation(secret: str) -> Invitation | None:
    """An invitation lapses with its sender's own right to give it."""
    if constant_time_compare(secret, _first_secret()) and not User.objects.exists():
        return Invitation(
            role=User.Role.OFFICER,
            authority=Authority.objects.get(path=""),
            systems=list(RULEBOOKS),
        )
    invitation = open_invitations().filter(digest=digest_of(secret)).first()
    if invitation and (sender := invitation.invited_by):
        return (
            invitation
            if sender.is_active and Grant.of(invitation).is_within(Actor.of(sender))
            else None
        )
    return invitation


@transaction.atomic
def accept_invitation(secret: str, newcomer: Newcomer) -> User:
    Authority.objects.select_for_update(no_key=True).get(
        path=""
    )  # One newcomer at a time, so a link works once.
    if not (invitation := find_invitation(secret)):
        raise Refusal(
            text("This link has been used or has expired. Ask the rating officer for a new one.")
        )
    if User.objects.filter(username__iexact=newcomer.username).exists():
        raise Refusal(text("The user name %(user)s is taken.", user=newcomer.username))
    require_unused_email(newcomer.email)
    grant = Grant.of(invitation)
    user = User.objects.create_user(
        newcomer.username,
        newcomer.email.lower(),
        newcomer.password,
        first_name=newcomer.name,
        language=get_language(),
        **grant._asdict(),
    )
    summary = text("Created the account %(user)s", user=user.username)
    record_about(user, Actor.of(user), "create_user", summary, grant=grant.for_the_log())
    Invitation.objects.filter(digest=digest_of(secret)).delete()
    return user


def _first_secret() -> str:
    return salted_hmac("first officer", "", algorithm="sha256").hexdigest()
