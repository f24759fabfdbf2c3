"""The office's privacy notice: its own words in each language, or else the default."""

from collections.abc import Mapping

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import translation

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Permission
from common.findings import text
from families.models import PrivacyNotice
from players.edition import raise_edition


def default_notice(language: str) -> str:
    with translation.override(language):
        context = {"backups": settings.BACKUPS_KEPT}
        return render_to_string("families/default_notice.html", context).strip()


def notice_in(language: str) -> str:
    own = PrivacyNotice.objects.filter(language=language).first()
    return own.wording if own else default_notice(language)


@transaction.atomic
def edit_notice(actor: Actor, wordings: Mapping[str, str]) -> None:
    """Stores the wording of each language. An empty one goes back to the default."""
    actor.require(Permission.REGISTER)
    for language, typed in wordings.items():
        wording = typed.replace("\r\n", "\n").strip()
        if wording in ("", default_notice(language)):
            PrivacyNotice.objects.filter(language=language).delete()
        else:
            PrivacyNotice.objects.update_or_create(language=language, defaults={"wording": wording})
    record(actor, "edit-privacy-notice", text("Edited the privacy notice"))
    raise_edition()
