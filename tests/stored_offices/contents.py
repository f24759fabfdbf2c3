"""What an office holds, read the way that the product reads it.

A later version must print the same lines.
"""

from hashlib import sha256

import msgspec

from accounts.models import AuditEntry, User
from players.models import Player
from publication.corrections.inputs import ReplacedInputs
from publication.corrections.requests import decode_request
from publication.models import Correction, Query, SignOff
from ratings.models import Approval, Revision
from ratings.storage.lists import listed_entries
from ratings.storage.results import read_results
from tournaments.models import Section, Submission

FIRST_NAMES = {Section: "Tournament"}  # What the stored `contents.txt` calls a renamed model.


def digest(rows):
    rows = sorted(",".join(map(str, row)) for row in rows)
    return f"{len(rows)} rows, {sha256(chr(10).join(rows).encode()).hexdigest()[:16]}"


def print_contents():
    for rows, columns in [
        (Player.objects, "number name sex birth_date home__path title consent"),
        (User.objects, "username role authority__path"),
        (Section.objects, "pk system name start end state fee_paid"),
        (AuditEntry.objects.exclude(action__in=["backup", "restore"]), "at action subject reason"),
        (SignOff.objects, "rating_list__date authority__path"),
        (Query.objects, "reference message"),
    ]:
        label = FIRST_NAMES.get(rows.model, rows.model.__name__)
        print(label, digest(rows.values_list(*columns.split())))
    for each in Revision.objects.order_by("pk"):
        rows = listed_entries(each).values_list(
            "player__number", "status", "rating", "games", "last_played"
        )
        print(
            each.rating_list.system,
            each.rating_list.date,
            each.number,
            each.checksum[:16],
            digest(rows),
        )
    for each in Submission.objects.order_by("pk"):
        games = [
            (game.round, game.white, game.black, game.outcome, game.played)
            for game in each.report.games
        ]
        files = [(upload.name, upload.path.read_bytes()) for upload in each.originals]
        print(
            "submission",
            each.section_id,
            each.version,
            len(each.links),
            digest(games),
            digest(files),
        )
    for each in Approval.objects.order_by("pk"):
        figures = [
            (result.no, result.change, result.first_rating) for result in read_results(each.pk)
        ]
        print("approval", each.pk, each.list_date, sorted(each.reasons), digest(figures))
    for each in Correction.objects.order_by("pk"):
        before = msgspec.json.decode(each.before_json, type=ReplacedInputs)
        print(
            "correction",
            type(decode_request(each.request_json)).__name__,
            list(before.events),
            each.errata.count(),
        )
