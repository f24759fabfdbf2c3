"""What a list's file holds, and the name under which it is stored."""

from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from typing import IO, Any

import msgspec
from django.utils import timezone, translation

from accounts.actors import Actor
from common.spreadsheets.writing import OutputSheet, SheetRow, write_long_xlsx, write_sheet
from players.models import Change
from publication.models import Correction
from tournaments.formats.swiss_manager.rating_list import COLUMNS, swiss_manager_row
from website.lists.addresses import archive_or_404, list_or_404
from website.lists.columns import FILE_COLUMNS, ListRow
from website.lists.filters import ListFilter
from website.lists.public_list import PublicList
from website.lists.stored_files import downloads_folder, store_file

_CELL_GETTERS = [column.value for column in FILE_COLUMNS]


class ListFile(msgspec.Struct, frozen=True):
    """A file that a visitor has asked for."""

    system: str
    day: str
    revision: int
    chosen: ListFilter
    for_pairing: bool  # It has Swiss-Manager's columns.
    extension: str
    language: str  # Empty for a file that is the same in every language.

    def sheet(self, public_list: PublicList) -> OutputSheet:
        if self.for_pairing:
            return _pairing_sheet(public_list, self.chosen)
        if self.extension == "csv":
            return _sheet_for_programs(public_list, self.chosen)
        return _sheet_for_people(public_list, self.chosen)

    def write(self, target: IO[bytes], public_list: PublicList) -> None:
        # The fast writer stores 1500 as `1500.0`, which a pairing program might not read.
        if self.extension == "xlsx" and not self.for_pairing:
            write_long_xlsx(target, self.sheet(public_list))
        else:
            write_sheet(target, self.sheet(public_list), self.extension)

    def stored_name(self, public_list: PublicList) -> str:
        """Returns `STAMP-KEY.EXTENSION`. The stamp is of the names, and the key of all else."""
        source = public_list.source
        # An edit, a merge or a birthday can mask or unmask a name. The edition would cover those,
        # but it also moves with every event.
        last_correction = Correction.objects.order_by("-pk").values_list("pk", "at").first()
        last_change = Change.objects.order_by("-pk").values_list("pk", "at").first()
        register = (last_change, source.last_edit, source.homes_stamp.authorities.edition)
        stamp = _digest(register, last_correction, timezone.localdate())
        revision = source.revision
        key = _digest(
            self, revision.pk, revision.issued_at, source.ceilings, source.ceilings_before
        )
        return f"{stamp}-{key}.{self.extension}"


def make_file(actor: Actor, wanted: ListFile, stored_name: str) -> None:
    """Stores the file, unless it is there. As a job, it has an actor, whom it does not need."""
    if (downloads_folder() / stored_name).exists():
        return
    public_list = list_or_404(archive_or_404(wanted.system), wanted.day, wanted.revision)
    with translation.override(wanted.language or None):
        store_file(stored_name, lambda target: wanted.write(target, public_list))


def _chosen_rows(public_list: PublicList, chosen: ListFilter) -> Iterator[ListRow]:
    """Yields the rows a batch at a time."""
    yield from public_list.rows(public_list.select(chosen), chosen)


def _cells(row: ListRow) -> list[Any]:
    return [value_in(row) for value_in in _CELL_GETTERS]


def _sheet_for_programs(public_list: PublicList, chosen: ListFilter) -> OutputSheet:
    """Returns the list with names and codes that are the same in every language."""
    header = [column.name for column in FILE_COLUMNS]
    rows = map(_cells, _chosen_rows(public_list, chosen))
    return OutputSheet(str(public_list.date), header, rows)


def _sheet_for_people(public_list: PublicList, chosen: ListFilter) -> OutputSheet:
    """Returns the list with headings and words in the reader's language."""
    # Translated here once, and not for each row.
    words_by_column = {
        index: {code: str(word) for code, word in column.words.items()}
        for index, column in enumerate(FILE_COLUMNS)
        if column.words
    }
    date_columns = [index for index, column in enumerate(FILE_COLUMNS) if column.type is date]

    def in_words(row: ListRow) -> SheetRow:
        cells = _cells(row)
        for index, words in words_by_column.items():
            cells[index] = words[cells[index]]
        for index in date_columns:
            cells[index] = cells[index].isoformat()
        return cells

    return OutputSheet(
        name=str(public_list.date),
        header=[column.heading for column in FILE_COLUMNS],
        rows=map(in_words, _chosen_rows(public_list, chosen)),
        widths=[column.width for column in FILE_COLUMNS],
    )


def _pairing_sheet(public_list: PublicList, chosen: ListFilter) -> OutputSheet:
    rated = _chosen_rows(public_list, chosen.with_view(chosen.view or "ranking"))
    rows = (swiss_manager_row(row.player, row.rating) for row in rated)
    return OutputSheet(str(public_list.date), COLUMNS, rows)


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:24]
