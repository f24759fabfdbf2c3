"""Whoever adds a column of text, or a folder, must decide what an erasure does with it."""

import re
from pathlib import Path

from django.apps import apps
from django.db import models

from families.erasure.free_text import FREE_TEXT

# Emptied or rewritten by `records.py`, `reports.py` or `files.py`, or deleted with their row.
ERASED = {
    "Appearance": "other_name event_name",
    "Approval": "name",
    "Change": "facts",
    "Club": "name",
    "ClubSpelling": "text key",
    "FamilyLink": "digest joined",
    "FamilyRequest": "kind guardian contact number name sex birth club outcome",
    "GuardianConsent": "consent guardian wording",
    "NamedCertificate": "code system",
    "NewsItem": "key",
    "PastRecord": "name",
    "Player": "name consent fide_id fmjd_id",
    "Query": "reference system contact outcome",
    "SearchKey": "key",
    "Section": "title name",
    "StagedArchive": "bundle dates",
    "Submission": "links_json report_json",
    "Subscription": "email topics language site code checked_stamp",
    "Tournament": "name",
}
# Codes, figures and digests, and what is about staff or places.
NO_PLAYERS_DETAILS = {
    "OwedRebuild": "name",
    "Amendment": "system values_json",
    "ApiToken": "label digest",
    "Approval": "system digest event_json report_checksum",
    "AuditEntry": "via action subject system authority_path",
    "Authority": "path level public_path",
    "Correction": "kind before_json",
    "CorrectionJob": "state",
    "EventResult": "figures",
    "Filing": "digest",
    "Invitation": "digest name email role systems permissions club",
    "ListAdjustment": "system",
    "ListEntry": "status rule memory working",
    "ListFactsEdit": "players",
    "Notice": "key link",
    "PairingProgram": "system name",
    "PastRecord": "system kind digest",
    "Player": "number sex title registrations",
    "PrivacyNotice": "language wording",
    "RatingList": "system",
    "Revision": "checksum counts suspended",
    "Section": "system level state",
    "SignOff": "level",
    "StagedArchive": "system state answers",
    "StoredIdentity": "chinese_name english_name contact icp_number logo logo_digest seal "
    "seal_digest",
    "Submission": "digest source_digest sample",
    "System": "code",
    "Tournament": "rules_digest",
    "Transfer": "state",
    "User": "password username first_name last_name email role systems permissions delegated "
    "language club",
}
CLEARED_FOLDERS = {"archives", "downloads", "imports", "jobs", "sent-forms", "sessions", "uploads"}
CLEARED_FOLDERS |= {"arrays"}
OTHER_FOLDERS = {"beat-schedule", "cache", "form-locks", "heartbeats", "request-counts"}
OTHER_FOLDERS |= {"backups", "office.sqlite3"}
ROOT = Path(__file__).parents[3]
TEXT_FIELDS = (models.CharField, models.TextField, models.JSONField, models.BinaryField)


def own_apps():
    return [app for app in apps.get_app_configs() if Path(app.path).parent == ROOT]


def test_every_column_of_text_is_erased_or_holds_no_players_details():
    stored = {
        f"{model.__name__}.{field.name}"
        for app in own_apps()
        for model in app.get_models()
        for field in model._meta.concrete_fields
        if isinstance(field, TEXT_FIELDS)
    }
    swept = {model.__name__: " ".join(columns) for model, columns in FREE_TEXT.items()}
    decided = {
        f"{model}.{column}"
        for table in (swept, ERASED, NO_PLAYERS_DETAILS)
        for model, columns in table.items()
        for column in columns.split()
    }
    assert stored == decided


def test_every_folder_of_the_home_is_cleared_or_holds_no_players_details():
    used = set()
    for folder in [ROOT / "ratings_office", *(Path(app.path) for app in own_apps())]:
        for source in folder.rglob("*.py"):
            used.update(re.findall(r'\bHOME / "([^"]+)"', source.read_text("utf-8")))
    assert used == CLEARED_FOLDERS | OTHER_FOLDERS
