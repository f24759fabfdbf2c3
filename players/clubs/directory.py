"""Files each spelling of a school or club under one `Club`. Callers hold the register's lock."""

from collections.abc import Iterable

from common.db.bulk import insert_rows
from players.clubs.spellings import club_key, club_names_for
from players.models import Club, ClubSpelling


def spelling_ids(spellings: Iterable[str]) -> dict[str, int]:
    """Returns each spelling's id, after storing those that are new."""
    wanted = set(spellings)
    stored = ClubSpelling.objects.filter(text__among=wanted).values_list("text", "id")
    ids = dict(stored)
    if len(ids) == len(wanted):
        return ids
    _add_spellings(wanted - ids.keys())
    return dict(stored.all())


def _add_spellings(spellings: set[str]) -> None:
    alike = ClubSpelling.objects.filter(key__among={club_key(each) for each in spellings})
    club_names = club_names_for(spellings, known=alike.values_list("key", "club__name"))
    clubs_named = Club.objects.filter(name__among=set(club_names.values()))
    new_names = set(club_names.values()) - set(clubs_named.values_list("name", flat=True))
    insert_rows(Club, ["name"], [[name] for name in sorted(new_names)])
    club_ids = dict(clubs_named.values_list("name", "id"))
    rows = [(each, club_key(each), club_ids[name]) for each, name in club_names.items()]
    insert_rows(ClubSpelling, ("text", "key", "club_id"), rows)
