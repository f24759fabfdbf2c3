"""Template tags and filters for the log-in and desk pages."""

from django import template
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notices import unread_notices
from rating_engine import RULEBOOKS

register = template.Library()
register.filter(unread_notices)


@register.filter
def system_titles(systems: list[str]) -> str:
    titles = [_(rulebook.title) for code, rulebook in RULEBOOKS.items() if code in systems]
    return _("All systems") if len(titles) == len(RULEBOOKS) else " / ".join(titles)


@register.simple_tag
def office_has_no_users() -> bool:
    return not User.objects.exists()


@register.simple_tag
def office_has_mail() -> bool:
    return settings.HAS_MAIL_SERVER
