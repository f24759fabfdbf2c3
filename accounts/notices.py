"""Messages to users."""

from collections.abc import Iterable

import msgspec

from accounts.models import Notice, User
from ratings_office.findings import Text


def notify(users: Iterable[User], key: str, subject: Text, body: Text, link: str = "") -> None:
    """Each user gets a notice once for each `key`, however often this is called."""
    words = {"subject": msgspec.to_builtins(subject), "body": msgspec.to_builtins(body)}
    Notice.objects.bulk_create(
        [Notice(user=user, key=key, link=link, **words) for user in users], ignore_conflicts=True
    )
