"""Keeps what the events that were approved earlier say of their players, for the matcher."""

from collections import defaultdict
from importlib import import_module
from typing import Any

import msgspec
from django.db import migrations

from players.clubs.spellings import club_key, club_names_for, names_a_club
from players.matching.section_titles import earliest_birth_year

cards = import_module("ratings.migrations.0004_cards_and_impossible_births")


class StoredEntrant(msgspec.Struct):
    no: int
    name: str
    club: str | None = None


class StoredReport(msgspec.Struct):
    players: list[StoredEntrant] = []


def add_appearances(apps: Any, schema_editor: Any) -> None:
    appearance = apps.get_model("players", "Appearance")
    done = appearance.objects.exclude(event=None).values("event")
    approvals = apps.get_model("ratings", "Approval").objects.exclude(pk__in=done)
    events = list(approvals.order_by("pk").values_list("pk", flat=True))
    if not events:
        return
    names = dict(apps.get_model("players", "Player").objects.values_list("pk", "name"))
    reports = approvals.values_list("submission__report_json", flat=True)
    clubs = {_club_of(each) for report in reports.iterator(100) for each in _entrants_in(report)}
    spellings = _spelling_ids(apps, clubs - {""})
    for event in events:
        approval = approvals.select_related("submission").get(pk=event)
        links = msgspec.json.decode(approval.submission.links_json)
        bound = earliest_birth_year(approval.name, approval.start)
        rows = []
        for entrant in _entrants_in(approval.submission.report_json):
            player = links.get(str(entrant.no), {}).get("player")
            if player:
                name = cards.without_card(entrant.name)
                row = appearance(
                    player_id=player,
                    other_name="" if name == names[player] else name,
                    spelling_id=spellings.get(_club_of(entrant)),
                    event=event,
                    event_name=approval.name,
                    start=approval.start,
                    end=approval.end,
                    earliest_birth_year=bound,
                )
                rows.append(row)
        appearance.objects.bulk_create(rows)
    _set_birth_bounds(apps)
    cards.raise_edition(apps)
    # PostgreSQL alters no table while checks on its rows are deferred, as they are in a restore.
    schema_editor.connection.check_constraints()


def _entrants_in(report_json: str) -> list[StoredEntrant]:
    return msgspec.json.decode(report_json, type=StoredReport).players


def _club_of(entrant: StoredEntrant) -> str:
    club = entrant.club or ""
    return club if names_a_club(club) and cards.without_card(club) == club else ""


def _spelling_ids(apps: Any, wanted: set[str]) -> dict[str, int]:
    clubs = apps.get_model("players", "Club").objects
    spellings = apps.get_model("players", "ClubSpelling").objects
    new = wanted - set(spellings.values_list("text", flat=True))
    for text, name in club_names_for(new, spellings.values_list("key", "club__name")).items():
        club, _is_new = clubs.get_or_create(name=name)
        spellings.create(text=text, key=club_key(text), club=club)
    return dict(spellings.values_list("text", "pk"))


def _set_birth_bounds(apps: Any) -> None:
    """Gives each kept record the tightest bound of all the records merged into it."""
    players = apps.get_model("players", "Player").objects
    merged_into = dict(players.exclude(merged_into=None).values_list("pk", "merged_into"))
    bounded = apps.get_model("players", "Appearance").objects.exclude(earliest_birth_year=None)
    bounds: dict[int, int] = defaultdict(int)
    for player, year in bounded.values_list("player", "earliest_birth_year").distinct():
        kept = player
        while kept in merged_into:
            kept = merged_into[kept]
        bounds[kept] = max(bounds[kept], year)
    for player, year in bounds.items():
        players.filter(pk=player).update(earliest_birth_year=year)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_clubs_and_appearances"),
        ("ratings", "0008_sections"),
    ]
    operations = [migrations.RunPython(add_appearances)]
