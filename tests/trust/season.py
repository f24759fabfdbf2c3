"""The office that every race and fault starts from, and all that one must leave right.

It runs inside a fork.
"""

from collections import Counter
from hashlib import sha256
from itertools import combinations

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import AuditEntry, User
from common.db.snapshots import snapshot
from operations.backups.archive import holds_data
from operations.backups.writing import write_backup
from players.models import Player
from publication.corrections.jobs import outcome_of, start_job
from publication.corrections.requests import Withdraw
from publication.models import Correction, CorrectionJob, Erratum
from publication.verification import verify
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import Approval, EventResult, Revision, System
from ratings.storage.homes import entry_home
from ratings.storage.lists import listed_entries
from tests.conftest import make_user
from tests.office import AMATEUR, issue, open_with, report_of
from tournaments.entrants.identifying import enter_newcomers
from tournaments.models import Section, Submission
from tournaments.report import Reading
from tournaments.submissions.drafts import start_draft, start_version
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import submit

RATINGS = {number: 1500 + 20 * place for place, number in enumerate("ABCDEFGH")}
APPROVED_AND_ISSUED = {"March": "2025-03-01", "April": "2025-04-05", "May": "2025-05-03"}


def all_play_all(name, start, numbers="A B C D", results="10=", system=AMATEUR):
    pairs = combinations(numbers.split(), 2)
    games = " ".join(
        f"{white}-{black}:{results[n % len(results)]}" for n, (white, black) in enumerate(pairs)
    )
    report = report_of(system, start, games, name=name, rounds=len(games.split()))
    for entrant in report.players:
        entrant.sex = "M"
        if entrant.id not in RATINGS:
            entrant.name = entrant.id
            entrant.id = None
    return report


def file_of(report):
    return msgspec.json.encode(report)


def actor(username):
    return Actor.of(User.objects.get(username=username))


def event(name):
    return Section.objects.get(name=name)


def drafted(report, as_version_of=None):
    arbiter = actor("arbiter")
    originals = [OriginalFile("report.json", file_of(report))]
    if as_version_of:
        draft = start_version(arbiter, as_version_of, Reading(report), originals)
    else:
        draft = start_draft(arbiter, Reading(report), originals)
    enter_newcomers(arbiter, draft)
    return draft


def sent_in(report):
    draft = drafted(report)
    submit(actor("arbiter"), draft)
    return draft


def open_season():
    """Lists to June, an approved event that is pending, and reports that await approval.

    The system is live.
    """
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        for username, role in {
            "officer": "officer",
            "colleague": "officer",
            "arbiter": "arbiter",
        }.items():
            make_user(username, role)
        open_with(AMATEUR, "2025-02-01", **RATINGS)
        for name, start in (APPROVED_AND_ISSUED | {"June": "2025-06-07"}).items():
            approve(
                COMMAND_LINE,
                sent_in(all_play_all(name, start, "A B C D E")),
                Decisions(waive="archive"),
            )
        issue(AMATEUR, "2025-06-01")
        set_live_from("2025-08-01")
        sent_in(all_play_all("July", "2025-07-05", "A B F G"))
        sent_in(all_play_all("Summer", "2025-07-12", "A C F 王小川"))
        sent_in(all_play_all("Holiday", "2025-07-19", "B D G 王小川"))
        sent_in(all_play_all("Draughts", "2025-07-26", "E F G 王小川", system="draughts-64"))
    (settings.HOME / "march.json").write_bytes(
        file_of(all_play_all("March", "2025-03-01", "A B C D E", "0"))
    )
    (settings.HOME / "august.json").write_bytes(
        file_of(all_play_all("August", "2025-08-02", "A B H 林知远"))
    )
    (settings.HOME / "players.csv").write_text("id,name,sex\nN1,王小川,M\nN2,赵一鸣,F\n", "utf-8")
    (settings.HOME / "opening.csv").write_text(
        "id,name,sex,rating\nA,Player A,M,2100\nN3,周南,F,2000\n", "utf-8"
    )
    write_backup(settings.HOME / "backup.zip")


def set_live_from(day):
    System.objects.filter(code=AMATEUR).update(live_from=day)


def previewed_withdrawal(name):
    """The job's id and its preview's token.

    Only in an office without Redis is the preview made at once.
    """
    job = start_job(actor("officer"), Withdraw(event(name).pk), "wrong event")
    job.refresh_from_db()
    return job.pk, outcome_of(job).token


def state():
    """What the office holds, without the keys and times that differ from run to run.

    `verify` must pass.
    """
    with snapshot():
        if not holds_data():
            return None
        assert verify() == []
        uploads = {upload for version in Submission.objects.all() for upload in version.originals}
        if AuditEntry.objects.filter(action="erase-player").exists():
            uploads = {upload for upload in uploads if upload.path.exists()}
        for upload in uploads:
            assert sha256(upload.path.read_bytes()).hexdigest() == upload.digest
        # How many entries the same look-ups take depends on the order in which they come.
        disclosures = AuditEntry.objects.filter(action="disclose-names")
        other_actions = AuditEntry.objects.exclude(action="disclose-names")
        return {
            "lists": sorted(map(_list, Revision.objects.select_related("rating_list"))),
            "events": Counter(Section.objects.values_list("name", "state", "current__version")),
            "approvals": Counter(Approval.objects.values_list("name", "list_date", "digest")),
            "results": Counter(
                map(_result, EventResult.objects.select_related("approval", "player"))
            ),
            "players": Counter(
                Player.objects.values_list("number", "name", "sex", "merged_into__number")
            ),
            "corrections": Counter(Correction.objects.values_list("kind", flat=True)),
            "originals": len(uploads),
            "strays": [path.name for path in settings.HOME.glob("restoring-*/uploads/reports/*")],
            "errata": Erratum.objects.count(),
            "jobs": Counter(CorrectionJob.objects.values_list("state", flat=True)),
            "log": Counter(other_actions.values_list("action", flat=True)),
            "disclosed": {number for entry in disclosures for number in entry.details["players"]},
        }


def _list(revision):
    rows = (
        listed_entries(revision)
        .order_by("player__number")
        .values_list("player__number", "status", "rating", "games", entry_home("path"))
    )
    issued = revision.rating_list
    return (
        issued.system,
        str(issued.date),
        revision.layer,
        revision.number,
        revision.checksum,
        sorted(revision.unranked.values()),
        list(rows),
    )


def _result(stored):
    return (
        stored.approval.name,
        stored.player.number,
        stored.result.change,
        stored.result.first_rating,
    )
