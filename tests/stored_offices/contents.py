"""What an office holds, read the way that the product reads it.

A later version must print the same lines.
"""

from hashlib import sha256

import msgspec
from django.apps import apps

from accounts.models import AuditEntry, User
from players.models import Player
from publication.corrections.inputs import ReplacedInputs
from publication.corrections.jobs import outcome_of
from publication.corrections.requests import decode_request
from publication.models import Correction, CorrectionJob, Query, SignOff
from ratings.archives.staged.surveys import survey_of
from ratings.models import Approval, Revision, StagedArchive
from ratings.storage.lists import listed_entries
from ratings.storage.results import read_results
from ratings.task_refusals import decode_refusal
from tournaments.amendments import Amendment
from tournaments.models import Section, Submission

FIRST_NAMES = {Section: "Tournament"}  # What the stored `contents.txt` calls a renamed model.
# A later version that renames one of these renames it here, and keeps the label.
FORMAT_2_COLUMNS = {
    "account.EmailAddress": "user__username email",
    "accounts.ApiToken": "user__username label digest",
    "accounts.Authority": "path level public_path awaits_level became__path",
    "accounts.Invitation": "digest name role authority__path systems permissions expires_at",
    "accounts.StoredIdentity": "chinese_name english_name contact icp_number logo seal",
    "accounts.User": "username systems all_systems permissions delegated club",
    "families.FamilyLink": "player__number digest joined by_coach opened_at",
    "families.FamilyRequest": "kind player__number guardian message outcome",
    "families.NamedCertificate": "code player__number system date revision",
    "families.NewsItem": "link key is_due",
    "families.PrivacyNotice": "language wording",
    "families.Subscription": "link email topics language code",
    "mfa.Authenticator": "user__username type data",
    "players.Appearance": "player__number event other_name spelling__club__name start end",
    "players.Change": "player__number facts by_merge",
    "players.DistinctPair": "first__number second__number",
    "players.GuardianConsent": "player__number consent guardian wording at",
    "players.Move": "player__number old_home__path new_home__path at",
    "players.Player": "number birth_year erased_on merged_into__number registrations",
    "players.RosterMember": "player__number spelling__club__name authority__path",
    "players.Suspension": "player__number first_day last_day lifted_on reason",
    "players.Transfer": "player__number old_home__path new_home__path state reason",
    "publication.Filing": "section sent_on digest",
    "ratings.ListAdjustment": "system list_date player__number rating",
    "ratings.ListHome": "rating_list__date player__number home__path",
    "ratings.PairingProgram": "system name",
    "ratings.PastRecord": "system kind date name players",
    "ratings.PastRow": "record player__number rating games halves rank",
    "ratings.Revision": "pk suspended",
    "tournaments.FeePayment": "section amount reverses is_waiver paid_on payer reference reason",
    "tournaments.Section": "pk tournament__name tournament__rules_digest title position fee",
}


def digest(rows):
    rows = sorted(",".join(map(str, row)) for row in rows)
    return f"{len(rows)} rows, {sha256(chr(10).join(rows).encode()).hexdigest()[:16]}"


def print_contents(format_number):
    """Each format adds lines to those of the one before."""
    assert format_number <= len(FORMATS), "Describe what the new format adds."
    for print_lines in FORMATS[:format_number]:
        print_lines()


def print_format_1():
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
        kept = [upload for upload in each.originals if upload.path.exists()]  # Or else erased.
        files = [(upload.name, upload.path.read_bytes()) for upload in kept]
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


def print_format_2():
    for label, columns in FORMAT_2_COLUMNS.items():
        rows = apps.get_model(label)._base_manager.values_list(*columns.split())
        print(label, digest([as_text(value) for value in row] for row in rows))
    for each in Amendment.objects.all():
        print("amendment", each.system, each.start, as_text(each.values))
    for each in Correction.objects.order_by("pk"):
        before = msgspec.json.decode(each.before_json, type=ReplacedInputs)
        print("correction", each.kind, loses_nothing(each.before_json, before))
        print("request", loses_nothing(each.request_json, decode_request(each.request_json)))
    for each in CorrectionJob.objects.order_by("pk"):
        outcome = outcome_of(each)
        refusal = decode_refusal(each.refusal_json)
        print("job", each.state, outcome and len(outcome.players), bool(refusal))
    for each in StagedArchive.objects.order_by("pk"):
        print("archive", each.state, loses_nothing(each.survey_json, survey_of(each)))
    for each in Submission.objects.order_by("pk"):
        print(
            "version",
            each.pk,
            loses_nothing(each.report_json, each.report),
            loses_nothing(each.links_json, each.links),
            loses_nothing(each.file_notes_json, each.file_notes),
        )


def as_text(value):
    """Returns a column's value in a form that is the same on both databases."""
    return msgspec.json.encode(value, order="sorted").decode()


def loses_nothing(stored_json, value):
    """Returns "whole" if today's `value` has all that its JSON holds. It may have more."""
    encoded = msgspec.json.decode(msgspec.json.encode(value))
    assert is_within(msgspec.json.decode(stored_json), encoded), stored_json
    return "whole"


def is_within(old, new):
    if isinstance(old, dict):
        return all(key in new and is_within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(is_within, old, new))
    return old == new


FORMATS = [print_format_1, print_format_2]
