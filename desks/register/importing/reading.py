"""The job that reads an import's upload, and stages its cells."""

from typing import NamedTuple

from accounts.actors import Actor
from accounts.jobs.sealing import unseal
from common.findings import Refusal, refusals_about, text
from common.spreadsheets.reading import read_sheets
from desks.register.importing.columns import find_columns
from players.importing import staging
from players.importing.columns import PLAYERS
from players.importing.staging import StagedUpload
from ratings.opening.columns import OPENING


class ImportUpload(NamedTuple):
    """What was sent. Both files are sealed."""

    name: str
    file: bytes
    results: bytes | None  # Unfinished first-rating results.
    encoding: str | None


def read_upload(actor: Actor, system: str, upload: ImportUpload) -> str:
    """Returns the token of the staged cells. With no system, they are for the register."""
    sheets = read_sheets(unseal(upload.file), upload.encoding)
    kind = OPENING if system else PLAYERS
    if not find_columns(sheets, kind.aliases()):
        raise Refusal(text("The table needs a header row that names its columns."))
    with refusals_about(text("Unfinished first-rating results")):
        results = read_sheets(unseal(upload.results), upload.encoding) if upload.results else []
    return staging.stage_upload(actor, StagedUpload(upload.name, sheets, results))
