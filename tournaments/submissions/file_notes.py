"""What an edit does to the notes on a draft's file."""

from collections.abc import Sequence

import msgspec

from common.findings import Finding, text
from tournaments.byes import with_uncounted_byes
from tournaments.report import Report


def notes_after_edit(notes: Sequence[Finding], old: Report, new: Report) -> list[Finding]:
    """Returns the notes that the edit is not known to have met."""
    met = set()
    if with_uncounted_byes(old) and not with_uncounted_byes(new):
        met.add("bye-not-counted")
    was_short = new.last_round > old.last_round or old.last_round < (old.rounds or 0)
    if was_short and new.rounds == new.last_round:
        met.add("unfinished")
    open_notes = [note for note in notes if note.code not in met]
    if new.players == old.players and new.games == old.games:
        return open_notes
    return [_as_note_on_file(note) for note in open_notes]


def _as_note_on_file(note: Finding) -> Finding:
    """Returns the note, saying that it is about the file: an edit may or may not have met it."""
    message = text("In the uploaded file: %(note)s", note=note.message)
    if note.message.template == message.template:
        return note
    return msgspec.structs.replace(note, message=message)
