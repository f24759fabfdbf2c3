"""Starts, confirms and stops a family's mail."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from common.findings import Refusal, text
from families.links import new_code
from families.models import FamilyLink, NewsItem, Subscription
from players.storing import lock_register

CONFIRMATION = "confirm:"
CONFIRMATIONS_A_DAY = 5  # So that a link is no way to flood a stranger's mailbox.


@transaction.atomic
def subscribe(link: FamilyLink, email: str, topics: list[str], site: str) -> None:
    """Sets what a link is mailed. A new address gets only a message that asks to confirm it."""
    if not settings.HAS_MAIL_SERVER:
        raise Refusal(text("This office sends no e-mail."))
    lock_register()
    choices = {"topics": topics, "language": get_language(), "site": site, "checked_stamp": ""}
    if Subscription.objects.filter(link=link, email=email).update(**choices):
        return
    recent = link.news.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if recent.filter(key__startswith=CONFIRMATION).count() >= CONFIRMATIONS_A_DAY:
        raise Refusal(text("The address has been changed too often. Please try again tomorrow."))
    stop_mail(link)
    subscription = Subscription.objects.create(link=link, email=email, code=new_code(), **choices)
    NewsItem.objects.create(link=link, key=f"{CONFIRMATION}{subscription.pk}")


@transaction.atomic
def confirm_address(subscription: Subscription) -> None:
    unconfirmed = Subscription.objects.filter(pk=subscription.pk, confirmed_at=None)
    if unconfirmed.update(confirmed_at=timezone.now()):
        subscription.link.news.update(is_due=False)


@transaction.atomic
def stop_mail(link: FamilyLink) -> None:
    """Forgets the address, and drops whatever was still to be sent to it."""
    Subscription.objects.filter(link=link).delete()
    link.news.update(is_due=False)
