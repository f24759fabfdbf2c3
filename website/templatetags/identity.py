"""The office's identity in templates. `base.html` reads it once, as `association`."""

import base64
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.identity import OfficeIdentity, read_identity, read_picture
from common.macros import address_of
from players.edition import once_per_edition
from publication.identity.pictures import stamp_seal

register = template.Library()

_shared_identity = once_per_edition(read_identity)
_shared_picture = once_per_edition(read_picture)
_static_address = cache(static)
_last_read = OfficeIdentity()


@register.simple_tag(takes_context=True)
def office_identity(context: template.Context) -> OfficeIdentity:
    """Returns the identity. An error page gets the last that was read, with no query."""
    global _last_read
    if not context.get("without_database"):
        _last_read = _shared_identity()
    return _last_read


@register.filter
def logo_address(identity: OfficeIdentity) -> str:
    if identity.logo_digest:
        return address_of("logo", identity.logo_digest)
    return _static_address("favicon.svg")


@register.simple_tag(takes_context=True)
def stamped_seal(context: template.Context, *reference: object) -> str:
    """Draws the seal, if there is one, with a document's reference across it."""
    seal = context["association"].seal_digest and _shared_picture("seal")
    if not seal:
        return ""
    stamp = stamp_seal(seal, " / ".join(map(str, reference)))
    return format_html(
        '<img class="stamped-seal" src="data:image/png;base64,{}" alt="{}">',
        base64.b64encode(stamp).decode(),
        _("Seal"),
    )
