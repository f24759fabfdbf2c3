"""The schemas that several parts of the API share. Each is filled from a public value."""

from datetime import date

from ninja import Schema

from common.http.api import Problem
from players.privacy.public import PublicPlayer
from rating_engine import RULEBOOKS
from rating_engine.values import Result
from ratings.systems import SystemCode
from website.events.public_event import Stage
from website.lists.columns import Sex

PROBLEMS = {frozenset({400, 404, 422, 429}): Problem}


class PersonSchema(Schema):
    id: str
    name: str
    masked: bool
    sex: Sex
    birth_year: int | None
    region: str
    title: str
    fide_id: str | None
    fmjd_id: str | None


def person_fields(player: PublicPlayer) -> dict[str, object]:
    """Returns the fields of a `PersonSchema`."""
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


class EventSchema(Schema):
    id: int
    system: SystemCode
    name: str
    tournament: int
    tournament_name: str
    title: str
    start: date | None
    end: date | None
    region: str
    stage: Stage
    due: date | None
    received: date | None
    list_date: date | None
    listed: bool


class ResultSchema(Schema):
    games: int
    score: float
    average: int | None
    expected: float | None
    change: float | None
    first_rating: int | None


def result_fields(system: str, result: Result | None) -> dict[str, object] | None:
    """Returns the fields of a `ResultSchema`, in points where the engine has hundredths."""
    if result is None:
        return None
    return {
        "games": len(result.counted),
        "score": result.halves * RULEBOOKS[system].points_for_win / 2,
        "average": result.average,
        "expected": None if result.expected is None else result.expected / 100,
        "change": None if result.change is None else result.change / 100,
        "first_rating": result.first_rating,
    }
