"""API tokens. A token acts as its user; the office keeps only its digest, so it is shown once."""

import hashlib
import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.access import require_staff, user_of
from accounts.actors import Actor
from accounts.audit import record_about_user
from accounts.models import ApiToken, User
from common.findings import text


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    """Returns the secret's hash. A fast one is enough, since a secret has 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def create_token(actor: Actor, label: str) -> str:
    """Creates a token for the actor, and returns its secret."""
    require_staff(actor)
    user = user_of(actor)
    secret = new_secret()
    ApiToken.objects.create(user=user, label=label, digest=digest_of(secret))
    summary = text("Created the API token “%(label)s”", label=label)
    record_about_user(actor, "create_token", summary, user)
    return secret


@transaction.atomic
def revoke_token(actor: Actor, token: ApiToken) -> None:
    if token.user != actor.user:
        raise PermissionDenied
    token.delete()
    summary = text("Revoked the API token “%(label)s”", label=token.label)
    record_about_user(actor, "revoke_token", summary, token.user)


def actor_for_token(secret: str) -> Actor | None:
    tokens = ApiToken.objects.filter(digest=digest_of(secret), user__is_active=True)
    tokens = tokens.exclude(user__role=User.Role.COACH)  # Who may once have been an arbiter.
    token = tokens.select_related("user__authority").first()
    return Actor.of(token.user, via="api") if token else None
