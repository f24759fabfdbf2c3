"""Changes to accounts. An officer can grant or change only what they hold themselves."""

from collections.abc import Sequence
from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import user_of
from accounts.actors import Actor
from accounts.audit import record_about_user
from accounts.models import Authority, Invitation, Permission, User
from accounts.tokens import new_secret
from common.findings import Refusal, text


class Grant(NamedTuple):
    """What an account may do: its role and permissions, in which authority and which systems."""

    role: str
    authority: Authority
    systems: Sequence[str]
    all_systems: bool = False
    permissions: Sequence[str] = ()
    delegated: Sequence[str] = ()  # Only to an account, never by an invitation.
    club: str = ""  # Only for a coach.

    @classmethod
    def of(cls, holder: User | Invitation) -> "Grant":
        is_officer = holder.role == User.Role.OFFICER
        return cls(
            role=holder.role,
            authority=holder.authority,
            systems=holder.systems,
            all_systems=holder.all_systems,
            permissions=tuple(holder.permissions) if is_officer else (),
            delegated=tuple(holder.delegated) if isinstance(holder, User) else (),
            club=holder.club,
        )

    def is_within(self, actor: Actor) -> bool:
        """Returns whether the actor is an officer who holds all of this, and may pass it on.

        Only the national office passes on a delegation (rules G20). So only it manages a delegate,
        since whoever can reset a log-in can take the account over.
        """
        if not actor.is_officer_for(path=self.authority.path):
            return False
        if self.role == User.Role.COACH and not actor.holds(Permission.REGISTER):
            return False  # A roster shows children's names.
        if self.all_systems and actor.systems is not None:
            return False
        if self.delegated and not actor.is_national:
            return False
        if not actor.permissions.issuperset([*self.permissions, *self.delegated]):
            return False
        return all(actor.works_in(system) for system in self.systems)

    def require_within(self, actor: Actor) -> None:
        if not self.is_within(actor):
            raise PermissionDenied(
                _(
                    "An officer can only manage people within their own authority, systems and "
                    "permissions. Only the national office manages a delegate."
                )
            )

    def as_json(self) -> dict[str, object]:
        fields = self._asdict() | {"authority": self.authority.path}
        if not self.club:
            del fields["club"]
        return fields


def may_manage(actor: Actor, user: User) -> bool:
    """Returns whether the actor may change this account.

    Nobody may change their own, so that the last national officer cannot lock the office.
    """
    return user != actor.user and Grant.of(user).is_within(actor)


@transaction.atomic
def change_grant(actor: Actor, user: User, grant: Grant) -> None:
    _require_manager(actor, user)
    grant.require_within(actor)
    before = Grant.of(user).as_json()
    user.role = grant.role
    user.authority = grant.authority
    user.systems = list(grant.systems)
    user.all_systems = grant.all_systems
    user.permissions = list(grant.permissions)
    user.delegated = list(grant.delegated)
    user.club = grant.club
    user.save(update_fields=Grant._fields)
    summary = text("Changed the role, authority or systems of %(user)s", user=user.username)
    record_about_user(actor, "change_grant", summary, user, before=before, after=grant.as_json())


@transaction.atomic
def deactivate(actor: Actor, user: User) -> None:
    """Ends the user's access at once. Their events and audit entries stay."""
    _require_manager(actor, user)
    user.is_active = False
    user.save(update_fields=["is_active"])
    _end_access(user)
    summary = text("Deactivated the account %(user)s", user=user.username)
    record_about_user(actor, "deactivate_user", summary, user)


@transaction.atomic
def reactivate(actor: Actor, user: User) -> None:
    """Lets the user log in afresh. Nothing from before the deactivation works again."""
    _require_manager(actor, user)
    was_inactive = User.objects.filter(pk=user.pk, is_active=False).update(is_active=True)
    user.is_active = True
    if not was_inactive:
        return
    _end_access(user)  # A request that was under way at the deactivation may have left some.
    summary = text("Reactivated the account %(user)s", user=user.username)
    record_about_user(actor, "reactivate_user", summary, user)


@transaction.atomic
def reset_login(actor: Actor, user: User) -> str:
    """Ends the user's password, sessions, tokens, invitations and second factor.

    Returns the path of the link at which they set a new password.
    """
    _require_manager(actor, user)
    user.set_password(new_secret())
    user.save(update_fields=["password"])
    Authenticator.objects.filter(user=user).delete()
    _end_access(user)
    summary = text("Reset the log-in of %(user)s", user=user.username)
    record_about_user(actor, "reset_login", summary, user)
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@transaction.atomic
def change_own_details(actor: Actor, name: str, email: str, language: str, password: str) -> None:
    user = user_of(actor)
    if email != user.email:
        if not user.check_password(password):  # Whoever holds the address can reset the password.
            raise Refusal(text("Changing the e-mail address needs your password."))
        require_unused_email(email, owner=user)
        # Or the old address could still reset the password.
        EmailAddress.objects.filter(user=user).delete()
    user.first_name = name
    user.last_name = ""
    user.email = email.lower()
    user.language = language
    user.save(update_fields=["first_name", "last_name", "email", "language"])
    summary = text("Changed the details of %(user)s", user=user.username)
    record_about_user(actor, "change_details", summary, user)


def require_unused_email(email: str, owner: User | None = None) -> None:
    if email and any(user != owner for user in User.objects.filter(email__iexact=email)):
        raise Refusal(
            text("Another account already has the e-mail address %(email)s.", email=email)
        )


def _end_access(user: User) -> None:
    """Ends the user's sessions, reset links and API tokens, and the invitations that they sent."""
    User.objects.filter(pk=user.pk).update(login_generation=F("login_generation") + 1)
    user.refresh_from_db(fields=["login_generation"])
    user.api_tokens.all().delete()
    Invitation.objects.filter(invited_by=user).delete()


def _require_manager(actor: Actor, user: User) -> None:
    if user == actor.user:
        raise PermissionDenied(_("Another officer must make this change to your account."))
    Grant.of(user).require_within(actor)
