"""Takes identity-card numbers out of stored reports, and repairs births over 110 years ago.

Such a birth made a child's name public. Most are a year that was typed into a date cell.
"""

import json
import re
import unicodedata
from datetime import date
from hashlib import sha256
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

OLDEST_AGE = 110
SPREADSHEET_EPOCH = date(1899, 12, 30)
CARD = re.compile(
    r"(?<!\d)[1-9]\d{5}[ -]?(?:(?:19|20)\d\d[ -]?[01]\d[0-3]\d[ -]?\d{3}[\dXx]|\d\d[01]\d[0-3]\d{4})"
    r"(?!\d)|[1-9]\.\d{9,}[Ee]\+17"
)
RUN_TOGETHER = re.compile(r"[1-9]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]")
SUBMISSION_COLUMNS = ("report_json", "links_json", "file_notes_json")


def repaired_birth(birth: str) -> str:
    """Returns a possible birth as it is, the year behind a day in 1905, or else nothing."""
    this_year = timezone.localdate().year
    if not birth or int(birth[:4]) >= this_year - OLDEST_AGE:
        return birth
    typed = (date.fromisoformat(birth) - SPREADSHEET_EPOCH).days if len(birth) > 4 else 0
    return str(typed) if this_year - OLDEST_AGE <= typed <= this_year else ""


def without_card(value: str) -> str:
    rest, count = CARD.subn(" ", unicodedata.normalize("NFKC", value))
    if RUN_TOGETHER.search(rest.replace(" ", "")):
        return ""
    return " ".join(rest.replace("( )", "").split()).strip(" ,;:/-") if count else value


def repaired(value: Any, key: str = "") -> Any:
    """Returns a stored JSON value with each of its texts repaired."""
    if isinstance(value, dict):
        return {name: repaired(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [repaired(part) for part in value]
    if isinstance(value, str):
        return repaired_birth(value) if key == "birth_date" else without_card(value)
    return value


def repaired_json(stored: str) -> str:
    old = json.loads(stored)
    new = repaired(old)
    return stored if new == old else json.dumps(new, ensure_ascii=False, separators=(",", ":"))


def repair_submissions(apps: Any, schema_editor: Any) -> None:
    submissions = apps.get_model("tournaments", "Submission").objects
    approvals = apps.get_model("ratings", "Approval").objects
    for pk in list(submissions.values_list("pk", flat=True)):
        old = submissions.values(*SUBMISSION_COLUMNS).get(pk=pk)
        new = {column: repaired_json(stored) for column, stored in old.items()}
        if new == old:
            continue
        submissions.filter(pk=pk).update(**new)
        # A report that did not match its checksum before must not match it now.
        intact = approvals.filter(submission=pk, report_checksum=checksum(old["report_json"]))
        intact.update(report_checksum=checksum(new["report_json"]))
        raise_edition(apps)


def repair_announcements(apps: Any, schema_editor: Any) -> None:
    announced = apps.get_model("tournaments", "Tournament").objects.exclude(announcement_json="")
    for pk, old in list(announced.values_list("pk", "announcement_json")):
        new = repaired_json(old)
        if new != old:
            announced.filter(pk=pk).update(announcement_json=new)
            raise_edition(apps)


def repair_players(apps: Any, schema_editor: Any) -> None:
    """Each record's history keeps the birth that it had."""
    players = apps.get_model("players", "Player").objects
    changes = apps.get_model("players", "Change").objects
    for player in list(players.filter(birth_year__lt=timezone.localdate().year - OLDEST_AGE)):
        old = str(player.birth_date or player.birth_year)
        new = repaired_birth(old)
        players.filter(pk=player.pk).update(birth_date=None, birth_year=int(new) if new else None)
        changes.create(player_id=player.pk, facts={"birth": [old, new]})
        raise_edition(apps)


def checksum(report_json: str) -> str:
    return sha256(report_json.encode()).hexdigest()


def raise_edition(apps: Any) -> None:
    apps.get_model("players", "Edition").objects.update(counter=F("counter") + 1)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_results_in_parts"), ("players", "0002_change_by_merge")]
    operations = [
        migrations.RunPython(repair_submissions),
        migrations.RunPython(repair_announcements),
        migrations.RunPython(repair_players),
    ]
