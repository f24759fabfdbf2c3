"""Makes the arrays' files before a visitor needs them, and finds those that nobody needs."""

from pathlib import Path

from django.db.models import Max

from players.models import Player
from ratings.arrays.entries import entries_path, load_entries
from ratings.arrays.files import arrays_folder
from ratings.arrays.register import register_path, store_register
from ratings.models import Revision


def prepare_arrays() -> None:
    """Makes whatever is missing, as everything is after an upgrade or a restore."""
    store_register(Player.objects.aggregate(last=Max("pk"))["last"] or 0)
    for revision in unprepared_revisions():
        load_entries(revision)


def unprepared_revisions() -> list[Revision]:
    return [each for each in _usual_revisions() if not entries_path(each).exists()]


def spare_array_files() -> set[Path]:
    """Returns the files of superseded revisions and discarded lists, and half-written ones."""
    wanted = {register_path(), *map(entries_path, _usual_revisions())}
    return set(arrays_folder().glob("*")) - wanted


def _usual_revisions() -> list[Revision]:
    """Returns each list's latest layer, and its first, from which any other is soon made."""
    first: dict[int, Revision] = {}
    latest: dict[int, Revision] = {}
    for revision in Revision.objects.defer("counts", "suspended").order_by("layer"):
        first.setdefault(revision.rating_list_id, revision)
        latest[revision.rating_list_id] = revision
    return list(dict.fromkeys([*first.values(), *latest.values()]))
