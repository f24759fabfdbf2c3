"""What more than one part of the API replies with. Each is filled from a value that is safe to show whole."""

from datetime import date
from typing import Literal

from ninja import Schema

from common.http.api import Problem
from players.privacy import PublicPlayer
from rating_engine import RULEBOOKS
from rating_engine.values import Result
from ratings.systems import SystemCode
from website.events.public_event import Stage

Status = Literal["active", "inactive", "removed"]


PROBLEMS = {frozenset({400, 404, 422, 429}): Problem}


class Person(Schema):
    id: str
    name: str
    masked: bool
    sex: Literal["M", "F"]
    birth_year: int | None
    region: str
    title: str
    fide_id: str | None
    fmjd_id: str | None


def person(player: PublicPlayer) -> dict[str, object]:
    return {
        "id": player.number,
        "name": player.name,
        "masked": player.masked,
        "sex": player.sex,
        "birth_year": player.birth_year,
        "region": player.region,
        "title": player.title,
        "fide_id": player.fide_id or None,
        "fmjd_id": player.fmjd_id or None,
    }


class Event(Schema):
    id: int
    system: SystemCode
    name: str
    start: date | None
    end: date | None
    region: str
    stage: Stage
    due: date | None
    received: date | None
    list_date: date | None
    listed: bool


class Outcome(Schema):
    games: int
    score: float
    average: int | None
    expected: float | None
    change: float | None
    first_rating: int | None


def outcome(system: str, result: Result | None) -> dict[str, object] | None:
    if result is None:
        return None
    return {
        "games": len(result.counted),
        "score": points(system, result.halves),
        "average": result.average,
        "expected": None if result.expected is None else result.expected / 100,
        "change": None if result.change is None else result.change / 100,
        "first_rating": result.first_rating,
    }


def points(system: str, halves: int) -> float:
    return halves * RULEBOOKS[system].points_for_win / 2
