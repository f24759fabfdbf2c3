"""Keeps an uploaded table between the steps of an import.

Only its cells are kept, without identity-card numbers, for one user, in a folder that is not
backed up. Housekeeping removes it after a day.
"""

import re
import secrets
from pathlib import Path
from typing import TypeVar

import msgspec
from django.conf import settings

from accounts.actors import Actor
from common.batches import Spool
from common.findings import Refusal, text
from common.spreadsheets.reading import EncodedSheet, Sheet
from players.facts.cells import holds_identity_card

# Nobody's number, but still refused as one, should its column be read.
IN_PLACE_OF_A_CARD = "999999190001010000"
EXPIRED = text("That upload has been imported or has expired. Upload the file again.")

Staged = TypeVar("Staged", bound=msgspec.Struct)


class StagedUpload(msgspec.Struct):
    """An uploaded file's name and cells."""

    name: str
    sheets: list[Sheet]
    results: list[Sheet]  # Unfinished first-rating results.


class _EncodedUpload(msgspec.Struct):
    """A `StagedUpload` whose rows are not decoded yet."""

    name: str
    sheets: list[EncodedSheet]
    results: list[Sheet]


def staging_folder() -> Path:
    return settings.HOME / "imports"


def _path(actor: Actor, token: str) -> Path:
    user_id = actor.user.pk if actor.user else 0
    safe_token = re.sub("[^0-9a-f]", "", token)[:32]
    return staging_folder() / f"{user_id}-{safe_token}"


def stage_upload(actor: Actor, staged: StagedUpload) -> str:
    """Stores an upload, and returns the token with which that user can load it."""
    for sheet in (*staged.sheets, *staged.results):
        for row in sheet.rows:
            row[:] = [IN_PLACE_OF_A_CARD if holds_identity_card(cell) else cell for cell in row]
    return stage(actor, staged)


def stage(actor: Actor, staged: msgspec.Struct) -> str:
    """Stores what was read from an upload, which must hold no identity-card number."""
    staging_folder().mkdir(exist_ok=True, mode=0o700)
    token = secrets.token_hex(16)
    _path(actor, token).write_bytes(msgspec.msgpack.encode(staged))
    return token


def load(actor: Actor, token: str) -> StagedUpload:
    upload = load_as(actor, token, _EncodedUpload)
    sheets = [sheet.decoded(msgspec.msgpack.decode, Spool) for sheet in upload.sheets]
    return StagedUpload(upload.name, sheets, upload.results)


def load_as(actor: Actor, token: str, kind: type[Staged]) -> Staged:
    try:
        return msgspec.msgpack.decode(_path(actor, token).read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.ValidationError) as cause:
        raise Refusal(EXPIRED) from cause


def discard(actor: Actor, token: str) -> None:
    _path(actor, token).unlink(missing_ok=True)
