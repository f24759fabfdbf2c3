"""Fills an empty office, and prints what the visitors can ask for.

It runs in the baseline's code, and so imports the modules that the baseline had. Its arguments are
the number of players and the seed.
"""

import heapq
import json
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import django

django.setup()

from django.apps import apps  # noqa: E402
from msgspec import to_builtins  # noqa: E402

from accounts.models import Authority, User  # noqa: E402
from benchmarks.federation import MAIN, OPENING, Federation, invent_event  # noqa: E402
from players.privacy import is_masked  # noqa: E402
from ratings.models import RatingList  # noqa: E402

LARGE_EVENT_PLAYERS = 5000
LARGE_EVENT_NAME = "全国大赛（虚构）"
LONG_CAREER_EVENTS = 144
ARBITERS = 20
PASSWORD = "an invented password"


class CrowdedFederation(Federation):
    """The baseline's own federation, with a very large event and a very long career."""

    def mask_two_thirds(self) -> None:
        records = [person.record for person in self.people]
        records.sort(key=lambda record: record.birth, reverse=True)
        for place, record in enumerate(records):
            record.consent = "yes"
            if place < len(records) * 2 // 3:
                record.consent = ""
                if not is_masked(record):  # An adult by now.
                    record.consent = "no"

    def _reports(self, system: str, people: list, games: int) -> Iterator[Any]:
        usual = super()._reports(system, people, games)
        if system != MAIN:
            return usual
        self.keenest = people[-1]
        entrants = self.random.sample(people[:-1], min(LARGE_EVENT_PLAYERS, len(people) // 3))
        large = invent_event(self.random, MAIN, entrants, date(2024, 10, 1), LARGE_EVENT_NAME)
        career = []
        for number in range(LONG_CAREER_EVENTS):
            entrants = [self.keenest, *self.random.sample(people[-1000:-1], 9)]
            start = OPENING + timedelta(days=4 * number)
            career.append(invent_event(self.random, MAIN, entrants, start, f"周赛{number}（虚构）"))
        return heapq.merge(usual, [large], career, key=lambda report: report.start)


def add_arbiters() -> list[str]:
    national = Authority.objects.get(path="")
    names = [f"arbiter{number}" for number in range(ARBITERS)]
    for name in names:
        User.objects.create_user(
            name, password=PASSWORD, role="arbiter", authority=national, systems=[MAIN]
        )
    return names


def describe(federation: CrowdedFederation, arbiters: list[str]) -> dict[str, Any]:
    """Returns the fields of `OfficeContents`."""
    records = [person.record for person in federation.people]
    events = apps.get_model("tournaments", "Tournament").objects.filter(approval__isnull=False)
    provinces = Authority.objects.filter(level="province").order_by("pk")
    lists = RatingList.objects.order_by("date").values_list("system", "date")
    entrants = federation.random.sample(federation.people, 40)
    upload = invent_event(federation.random, MAIN, entrants, date(2025, 1, 10), "上传（虚构）")
    return {
        "numbers": [record.number for record in records],
        "names": [record.name for record in records],
        "masked": sum(map(is_masked, records)),
        "long_career": federation.keenest.record.number,
        "events": [
            {"pk": event.pk, "entrants": len(event.current.report.players)}
            for event in events.exclude(name=LARGE_EVENT_NAME).order_by("pk").iterator()
        ],
        "large_event": events.get(name=LARGE_EVENT_NAME).pk,
        "provinces": [province.path for province in provinces],
        "lists": [f"/lists/{system}/{day}/" for system, day in lists],
        "arbiters": arbiters,
        "password": PASSWORD,
        "report": to_builtins(upload),
    }


def main() -> None:
    players, seed = map(int, sys.argv[1:])
    federation = CrowdedFederation(players, seed)
    federation.mask_two_thirds()
    federation.load(progress=lambda done, total: None)
    json.dump(describe(federation, add_arbiters()), sys.stdout)


if __name__ == "__main__":
    main()
