"""Setting the office's identity."""

import hashlib
from collections.abc import Mapping

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Permission, StoredIdentity
from common.findings import text
from players.edition import raise_edition


@transaction.atomic
def edit_identity(actor: Actor, words: Mapping[str, str], pictures: Mapping[str, bytes]) -> None:
    """Stores the given fields, and keeps the others.

    Each picture, by kind, is from `redraw_picture`. No bytes remove it.
    """
    actor.require(Permission.APPROVAL)
    fields: dict[str, object] = {name: " ".join(typed.split()) for name, typed in words.items()}
    for kind, picture in pictures.items():
        fields[kind] = picture
        fields[f"{kind}_digest"] = hashlib.sha256(picture).hexdigest()[:16] if picture else ""
    StoredIdentity.objects.update_or_create(pk=1, defaults=fields)
    record(actor, "edit-identity", text("Edited the office's name and contact"))
    if "logo" in pictures:
        record(actor, "edit-identity", text("Changed the office's logo"))
    if "seal" in pictures:
        record(actor, "edit-identity", text("Changed the office's seal"))
    raise_edition()
