"""Template tags and filters for the log-in and desk pages."""

from django import template
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Invitation, Permission, User
from accounts.notices import unread_notices
from rating_engine import RULEBOOKS

register = template.Library()
register.filter(unread_notices)


@register.filter
def system_titles(holder: User | Invitation) -> str:
    if holder.all_systems:
        return _("All systems")
    rulebooks = [rulebook for code, rulebook in RULEBOOKS.items() if code in holder.systems]
    return " / ".join(_(rulebook.title) for rulebook in rulebooks)


@register.filter
def permission_titles(permissions: list[str]) -> str:
    return " / ".join(str(each.label) for each in Permission if each in permissions)


@register.simple_tag
def office_has_no_users() -> bool:
    return not User.objects.exists()


@register.simple_tag
def office_has_mail() -> bool:
    return settings.HAS_MAIL_SERVER
