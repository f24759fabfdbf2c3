"""Mails each family what is due, in one message."""

from collections import defaultdict
from urllib.parse import quote

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.identity import read_identity
from accounts.mail import MailKind, try_to_mail
from accounts.notices import GIVE_UP_AFTER, RETRY_AFTER
from common.http.private_addresses import PRIVATE_PREFIX
from families.access import families_of
from families.models import NewsItem, Subscription
from players.models import Player
from players.privacy.public import public_name


def mail_due_news() -> None:
    """Sends what has been gathered. A message that cannot be sent is tried again for a week."""
    now = timezone.now()
    due = NewsItem.objects.filter(is_due=True, created_at__gt=now - GIVE_UP_AFTER)
    ready = due.filter(link__subscription__mail_after__lte=now)
    items_by_link = defaultdict(list)
    for item in ready.select_related("link__subscription").order_by("pk"):
        items_by_link[item.link].append(item)
    for link, player in families_of(items_by_link):
        # Of two workers, only one can move the time on. If it dies, the news falls due again.
        subscription = Subscription.objects.filter(pk=link.subscription.pk)
        unclaimed = subscription.filter(mail_after=link.subscription.mail_after)
        if not unclaimed.update(mail_after=timezone.now() + RETRY_AFTER):
            continue
        items = items_by_link[link]
        with translation.override(link.subscription.language):
            went = _mail(link.subscription, player, items)
        if went:
            NewsItem.objects.filter(pk__among=[item.pk for item in items]).update(is_due=False)
            subscription.update(mail_after=timezone.now())


def _mail(subscription: Subscription, player: Player, items: list[NewsItem]) -> bool:
    pages = f"{subscription.site}{PRIVATE_PREFIX}mail/{subscription.code}"
    stop = f"{pages}/stop/"
    if subscription.confirmed_at is None:
        # It names nobody, since the address may be mistyped.
        subject = _("%(office)s: please confirm your address") % {"office": read_identity().name}
        request = _(
            "Someone asked for a player's rating news to be sent to this address. If it was you, "
            "confirm it here. If not, do nothing, and you will get no more mail."
        )
        paragraphs = [request, f"{pages}/confirm/"]
    else:
        who = f"{public_name(player)} ({player.number})"
        subject = _("Rating news for %(player)s") % {"player": who}
        paragraphs = [item.sentence for item in items]
        paragraphs.append(f"{subscription.site}/players/{quote(player.number)}/")
        paragraphs.append(_("To stop these messages: %(address)s") % {"address": stop})
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = "\n\n".join(paragraphs)
    return try_to_mail(MailKind.FAMILY, subscription.email, subject, body, headers)
