"""Files each spelling of a school or club under one `Club`. Callers hold the register's lock."""

from collections import defaultdict
from collections.abc import Iterable

from common.db.bulk import insert_rows
from players.clubs.spellings import club_key, same_club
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
    """Gives each to the one club that it plainly names, or else to a new one."""
    clubs_by_key = defaultdict(set)
    alike = ClubSpelling.objects.filter(key__among={club_key(each) for each in spellings})
    for key, name in alike.values_list("key", "club__name"):
        clubs_by_key[key].add(name)

    club_names = {}
    for spelling in sorted(spellings, key=lambda each: (-len(each), each)):  # The fullest first.
        clubs = clubs_by_key[club_key(spelling)]
        fitting = [name for name in clubs if same_club(spelling, name)]
        club_names[spelling] = fitting[0] if len(fitting) == 1 else spelling
        clubs.add(club_names[spelling])

    clubs_named = Club.objects.filter(name__among=set(club_names.values()))
    new_names = set(club_names.values()) - set(clubs_named.values_list("name", flat=True))
    insert_rows(Club, ["name"], [[name] for name in sorted(new_names)])
    club_ids = dict(clubs_named.values_list("name", "id"))
    rows = [(each, club_key(each), club_ids[name]) for each, name in club_names.items()]
    insert_rows(ClubSpelling, ("text", "key", "club_id"), rows)
