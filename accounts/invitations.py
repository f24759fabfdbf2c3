"""Creates accounts: by invitation, and the first by a link that the server's console shows."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language

from accounts.actors import Actor
from accounts.audit import record, record_about_user
from accounts.models import Authority, Invitation, User, every_permission
from accounts.people import Grant, require_unused_email
from accounts.tokens import digest_of, new_secret
from common.findings import Refusal, text
from rating_engine import RULEBOOKS

VALID_DAYS = 7


class NewAccount(NamedTuple):
    username: str
    name: str
    email: str
    password: str


@transaction.atomic
def invite(actor: Actor, name: str, email: str, grant: Grant) -> str:
    """Creates an invitation, and returns the path of its link, which is never shown again."""
    grant.require_within(actor)
    require_unused_email(email)
    secret = new_secret()
    invitation = Invitation.objects.create(
        digest=digest_of(secret),
        name=name,
        email=email,
        invited_by=actor.user,
        expires_at=timezone.now() + timedelta(days=VALID_DAYS),
        role=grant.role,
        authority=grant.authority,
        systems=grant.systems,
        all_systems=grant.all_systems,
        permissions=grant.permissions,
        club=grant.club,
    )
    summary = text("Invited %(name)s", name=name)
    record(
        actor,
        "invite",
        summary,
        subject=f"invitation:{invitation.pk}",
        authority_path=grant.authority.path,
        grant=grant.as_json(),
    )
    return reverse("people:join", args=[secret])


@transaction.atomic
def cancel_invitation(actor: Actor, invitation: Invitation) -> None:
    Grant.of(invitation).require_within(actor)
    summary = text("Cancelled the invitation of %(name)s", name=invitation.name)
    record(
        actor,
        "cancel_invitation",
        summary,
        subject=f"invitation:{invitation.pk}",
        authority_path=invitation.authority.path,
    )
    invitation.delete()


def open_invitations() -> QuerySet[Invitation]:
    unexpired = Invitation.objects.filter(expires_at__gt=timezone.now())
    return unexpired.select_related("authority").order_by("pk")


def first_officer_path() -> str | None:
    """Returns the path of the link that creates the first account, while there is none."""
    if User.objects.exists():
        return None
    return reverse("people:join", args=[_first_secret()])


def find_invitation(secret: str) -> Invitation | None:
    """Returns a link's invitation, unless it has expired or its sender could no longer give it."""
    if constant_time_compare(secret, _first_secret()) and not User.objects.exists():
        return Invitation(
            role=User.Role.OFFICER,
            authority=Authority.objects.get(path=""),
            systems=list(RULEBOOKS),
            all_systems=True,
            permissions=every_permission(),
        )
    invitation = open_invitations().filter(digest=digest_of(secret)).first()
    if not invitation or not invitation.invited_by:
        return invitation
    sender = invitation.invited_by
    if sender.is_active and Grant.of(invitation).is_within(Actor.of(sender)):
        return invitation
    return None


@transaction.atomic
def accept_invitation(secret: str, account: NewAccount) -> User:
    """Creates the account and uses up the invitation."""
    # The lock admits one new account at a time, so that a link works only once.
    Authority.objects.select_for_update(no_key=True).get(path="")
    invitation = find_invitation(secret)
    if not invitation:
        raise Refusal(
            text("This link has been used or has expired. Ask the rating officer for a new one.")
        )
    if User.objects.filter(username__iexact=account.username).exists():
        raise Refusal(text("The user name %(user)s is taken.", user=account.username))
    require_unused_email(account.email)
    grant = Grant.of(invitation)
    user = User.objects.create_user(
        username=account.username,
        email=account.email.lower(),
        password=account.password,
        first_name=account.name,
        language=get_language(),
        role=grant.role,
        authority=grant.authority,
        systems=grant.systems,
        all_systems=grant.all_systems,
        permissions=list(grant.permissions),
        club=grant.club,
    )
    summary = text("Created the account %(user)s", user=user.username)
    record_about_user(Actor.of(user), "create_user", summary, user, grant=grant.as_json())
    Invitation.objects.filter(digest=digest_of(secret)).delete()
    return user


def _first_secret() -> str:
    return salted_hmac("first officer", "", algorithm="sha256").hexdigest()
