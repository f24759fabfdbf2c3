"""What each user may do, and who may change that. Nobody grants, or touches, more than they hold themselves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import user_of
from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority, Invitation, User
from accounts.tokens import new_secret
from common.findings import Refusal, Text, text


class Grant(NamedTuple):
    role: str
    authority: Authority
    systems: Sequence[str]

    @classmethod
    def of(cls, holder: User | Invitation) -> "Grant":
        return cls(holder.role, holder.authority, holder.systems)

    def is_within(self, actor: Actor) -> bool:
        return actor.is_officer_for(path=self.authority.path) and all(
            map(actor.works_in, self.systems)
        )

    def require_within(self, actor: Actor) -> None:
        if not self.is_within(actor):
            raise PermissionDenied(
                _("An officer can only manage people within their own authority and systems.")
            )

    def for_the_log(self) -> dict[str, object]:
        return {"role": self.role, "authority": self.authority.path, "systems": list(self.systems)}


def may_manage(actor: Actor, user: User) -> bool:
    """Never oneself, so that the last national officer cannot lock the office."""
    return user != actor.user and Grant.of(user).is_within(actor)


@transaction.atomic
def change_grant(actor: Actor, user: User, grant: Grant) -> None:
    _require_manager(actor, user)
    grant.require_within(actor)
    before = Grant.of(user).for_the_log()
    user.role, user.authority, user.systems = grant.role, grant.authority, list(grant.systems)
    user.save(update_fields=["role", "authority", "systems"])
    summary = text("Changed the role, authority or systems of %(user)s", user=user.username)
    record_about(user, actor, "change_grant", summary, before=before, after=grant.for_the_log())


@transaction.atomic
def deactivate(actor: Actor, user: User) -> None:
    """Their sessions and API tokens stop working at once. Their events and audit entries stay."""
    _require_manager(actor, user)
    user.is_active = False
    user.save(update_fields=["is_active"])
    record_about(
        user, actor, "deactivate_user", text("Deactivated the account %(user)s", user=user.username)
    )


@transaction.atomic
def reactivate(actor: Actor, user: User) -> None:
    _require_manager(actor, user)
    user.is_active = True
    user.save(update_fields=["is_active"])
    record_about(
        user, actor, "reactivate_user", text("Reactivated the account %(user)s", user=user.username)
    )


@transaction.atomic
def reset_login(actor: Actor, user: User) -> str:
    """Ends their password, sessions, tokens and second factor, and gives the path at which they set a new password."""
    _require_manager(actor, user)
    user.set_password(new_secret())
    user.save(update_fields=["password"])
    Authenticator.objects.filter(user=user).delete()
    user.api_tokens.all().delete()
    record_about(
        user, actor, "reset_login", text("Reset the log-in of %(user)s", user=user.username)
    )
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@transaction.atomic
def change_own_details(actor: Actor, name: str, email: str, language: str, password: str) -> None:
    user = user_of(actor)
    if email != user.email:
        if not user.check_password(password):  # Whoever holds the address can reset the password.
            raise Refusal(text("Changing the e-mail address needs your password."))
        require_unused_email(email, but=user)
        EmailAddress.objects.filter(
            user=user
        ).delete()  # Or the old address could still reset the password.
    user.first_name, user.last_name, user.email, user.language = name, "", email.lower(), language
    user.save(update_fields=["first_name", "last_name", "email", "language"])
    record_about(
        user, actor, "change_details", text("Changed the details of %(user)s", user=user.username)
    )


def require_unused_email(email: str, but: User | None = None) -> None:
    if email and any(user != but for user in User.objects.filter(email__iexact=email)):
        raise Refusal(
            text("Another account already has the e-mail address %(email)s.", email=email)
        )


def record_about(user: User, actor: Actor, action: str, summary: Text, **details: Any) -> None:
    record(
        actor,
        action,
        summary,
        subject=f"user:{user.pk}",
        authority_path=user.authority.path,
        **details,
    )


def _require_manager(actor: Actor, user: User) -> None:
    if user == actor.user:
        raise PermissionDenied(_("Another officer must make this change to your account."))
    Grant.of(user).require_within(actor)
