"""The demo's coach, who has a city's primary-school children on the roster."""

from django.utils import timezone

from accounts.actors import Actor
from accounts.models import User
from accounts.places.authorities import find_authority
from players.register import own_players
from players.rosters.editing import add_to_roster, open_roster

CLUB = "深圳示例少儿棋院"
CITY = "广东/深圳"
OLDEST = 13
PUPILS = 40


def add_coach(officer: Actor, password: str | None) -> User:
    city = find_authority(CITY)
    children = own_players(officer).filter(
        home__path__startswith=CITY, birth_year__gte=timezone.localdate().year - OLDEST
    )
    numbers = children.order_by("number").values_list("number", flat=True)[:PUPILS]
    add_to_roster(officer, open_roster(CLUB, city), list(numbers))
    return User.objects.create_user(
        "coach",
        password=password,
        first_name="示例教练",
        role=User.Role.COACH,
        authority=city,
        club=CLUB,
    )
