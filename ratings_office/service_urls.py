"""Reads the URLs of the database, Redis and the mail server.

They hold passwords, so an error never quotes one, nor passes on a parser's message.
"""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_MAIL_SCHEMES = ("smtp://", "smtp+ssl://", "smtp+tls://", "consolemail://")
# Kombu takes any other value, even a mistyped one, as "do not verify".
_VERIFYING_OPTIONS = {
    "ssl_cert_reqs": ("required", "CERT_REQUIRED"),
    "ssl_check_hostname": ("true", "True"),
}


def read_database_url(url: str) -> dict[str, Any]:
    """Returns Django's settings for the database."""
    with suppress(ValueError):
        if url.startswith("sqlite:"):
            return dict(environ.Env.db_url_config(url))
        if url.startswith(("postgres://", "postgresql://")):
            database = dict(environ.Env.db_url_config(url))
            if "@" not in database["NAME"]:  # Otherwise a slash has cut the password short.
                return database
    raise _bad_url("DATABASE_URL", "postgresql://user:password@host/name or sqlite:////path")


def read_mail_url(url: str) -> dict[str, Any]:
    """Returns Django's settings for mail."""
    if not url.startswith(_MAIL_SCHEMES) or not is_well_formed(url):
        raise _bad_url("EMAIL_URL", "smtp+ssl://user:password@host:465")
    return dict(environ.Env.email_url_config(url))


def check_redis_url(url: str) -> None:
    """Refuses a URL that is not Redis's, or that turns off the check of its certificate."""
    if not url.startswith(("redis://", "rediss://")) or not is_well_formed(url):
        raise _bad_url("REDIS_URL", "redis://host:6379/0")
    for option, value in parse_qsl(urlsplit(url).query):
        if option in _VERIFYING_OPTIONS and value not in _VERIFYING_OPTIONS[option]:
            raise ImproperlyConfigured(
                f"REDIS_URL must not set {option}. To trust your own certificate authority, "
                "add ?ssl_ca_certs=/path/to/ca.pem"
            )


def is_well_formed(url: str) -> bool:
    """Says whether the URL can be split, with all of any password before the host."""
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 - raises unless it is a number
    except ValueError:
        return False
    return "@" not in parts.path + parts.query + parts.fragment


def _bad_url(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} must be like {example}. In a password, write / as %2F, ? as %3F, # as %23, "
        "and percent-encode any other punctuation too."
    )
