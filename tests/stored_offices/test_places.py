"""An upgrade hides the places whose level was a guess, and changes no sign-off."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

from tests.stored_offices.store import FOLDER

SHOW = """
import django
django.setup()
from accounts.models import Authority
from publication.models import SignOff
for place in Authority.objects.filter(pk__gt=9000).order_by("pk"):
    print(place.level, place.awaits_level, place.public_path)
print(SignOff.objects.get(authority=9002).level)
"""


def test_an_unknown_place_becomes_private_and_keeps_what_it_signed(new_office):
    office = new_office(DATABASE_URL="")
    ZipFile(FOLDER / "format-1" / "home.zip").extractall(office.home)
    (database,) = office.home.glob("*.sqlite3")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript("""
            INSERT INTO accounts_authority (id, path, level, parent_id) VALUES
              (9001, '云南/昆明', 'city', (SELECT id FROM accounts_authority WHERE path = '云南')),
              (9002, '云南/昆明/育才完小', 'county', 9001),
              (9003, '云南/昆明/育才完小/三班', 'unit', 9002);
            INSERT INTO publication_signoff (rating_list_id, authority_id, at)
                SELECT rating_list_id, 9002, at FROM publication_signoff LIMIT 1;
        """)
    office.run("migrate")
    assert office.python(SHOW).splitlines() == [
        "city False 云南/昆明",
        "unit True 云南/昆明",
        "unit False 云南/昆明",
        "county",
    ]
