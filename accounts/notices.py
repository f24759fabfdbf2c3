"""Messages to users: shown on the desk, and mailed if the office has a mail server."""

from collections.abc import Iterable
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.actors import Actor
from accounts.mail import MailKind, try_to_mail
from accounts.models import Notice, User
from common.findings import Text

RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=7)


def notify(
    users: Iterable[User], key: str, subject: Text, body: Text, link: str = "", quiet: bool = False
) -> None:
    """Gives each user a notice, once for each `key` however often this is called.

    A `quiet` notice is mailed but never unread, because the user's desk lists that work anyway.
    """
    read_at = timezone.now() if quiet else None
    words = {"subject": msgspec.to_builtins(subject), "body": msgspec.to_builtins(body)}
    Notice.objects.bulk_create(
        [Notice(user=user, key=key, link=link, read_at=read_at, **words) for user in users],
        ignore_conflicts=True,
    )


def officers_for(system: str, path: str = "") -> list[User]:
    """Returns the system's active officers whose authority is the one at `path` or above it."""
    active = User.objects.filter(role=User.Role.OFFICER, is_active=True)
    officers = active.select_related("authority")
    return [officer for officer in officers if Actor.of(officer).is_officer_for(system, path)]


def unread_notices(user: User) -> QuerySet[Notice]:
    return user.notices.filter(read_at=None).order_by("-pk")


def mark_read(user: User, up_to: int) -> None:
    """Marks notices read up to the newest that the user saw. A later one stays unread."""
    unread_notices(user).filter(pk__lte=up_to).update(read_at=timezone.now())


def unmailed_notices() -> QuerySet[Notice]:
    recent = Notice.objects.filter(mailed_at=None, created_at__gt=timezone.now() - GIVE_UP_AFTER)
    return recent.filter(user__is_active=True).exclude(user__email="")


def mail_due_notices() -> None:
    if not settings.HAS_MAIL_SERVER:
        return
    due = Notice.objects.filter(mail_after__lte=timezone.now())
    for notice in (due & unmailed_notices()).select_related("user").order_by("pk"):
        # Of two workers, only one can move the time on. If it dies, the notice falls due again.
        claimed = due.filter(pk=notice.pk).update(mail_after=timezone.now() + RETRY_AFTER)
        if claimed and _mail_notice(notice):
            Notice.objects.filter(pk=notice.pk).update(mailed_at=timezone.now())


def _mail_notice(notice: Notice) -> bool:
    link = settings.SITE_URL + notice.link if settings.SITE_URL and notice.link else ""
    with translation.override(notice.user.language or settings.LANGUAGE_CODE):
        body = f"{notice.body_text}\n\n{link}".strip()
        return try_to_mail(MailKind.NOTICE, notice.user.email, str(notice.subject_text), body)
