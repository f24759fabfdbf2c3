"""Messages to users: shown on the desk, and mailed by a periodic task if the office has a mail server."""

import logging
from collections.abc import Iterable
from datetime import timedelta

import msgspec
from django.conf import settings
from django.core.mail import send_mail
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.actors import Actor
from accounts.models import Notice, User
from common.findings import Text

logger = logging.getLogger("ratings_office.mail")

RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=7)


def notify(
    users: Iterable[User], key: str, subject: Text, body: Text, link: str = "", quiet: bool = False
) -> None:
    """Each user gets a notice once for each `key`, however often this is called.

    A `quiet` one is mailed but never unread: it tells of work that their desk lists anyway, for as long as it waits.
    """
    read_at = timezone.now() if quiet else None
    words = {"subject": msgspec.to_builtins(subject), "body": msgspec.to_builtins(body)}
    Notice.objects.bulk_create(
        [Notice(user=user, key=key, link=link, read_at=read_at, **words) for user in users],
        ignore_conflicts=True,
    )


def officers_for(system: str, path: str = "") -> list[User]:
    """The active officers of that system whose authority is the one at `path`, or above it."""
    officers = User.objects.filter(role=User.Role.OFFICER, is_active=True).select_related(
        "authority"
    )
    return [officer for officer in officers if Actor.of(officer).is_officer_for(system, path)]


def unread_notices(user: User) -> QuerySet[Notice]:
    return user.notices.filter(read_at=None).order_by("-pk")


def mark_read(user: User, up_to: int) -> None:
    """`up_to` is the newest notice that they saw, so one that came meanwhile stays unread."""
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
        if due.filter(pk=notice.pk).update(mail_after=timezone.now() + RETRY_AFTER):
            with translation.override(notice.user.language or settings.LANGUAGE_CODE):
                link = settings.SITE_URL + notice.link if settings.SITE_URL and notice.link else ""
                if try_to_mail(
                    notice.user.email,
                    str(notice.subject_text),
                    f"{notice.body_text}\n\n{link}".strip(),
                ):
                    Notice.objects.filter(pk=notice.pk).update(mailed_at=timezone.now())


def try_to_mail(address: str, subject: str, body: str) -> bool:
    try:
        return bool(
            send_mail(" ".join(subject.split()), body, None, [address])
        )  # A header is one line.
    except OSError as cause:  # Which SMTP's own errors are too.
        logger.warning("Mail could not be sent: %s", cause)
        return False
