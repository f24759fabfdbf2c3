from django import template
from django.conf import settings

from accounts.models import User
from accounts.notices import unread_notices

register = template.Library()
register.filter(unread_notices)


@register.simple_tag
def office_has_no_users() -> bool:
    return not User.objects.exists()


@register.simple_tag
def office_has_mail() -> bool:
    return settings.HAS_MAIL_SERVER
