"""Each parameter that the office itself reads applies from its date, and no earlier (V2)."""

from datetime import timedelta
from decimal import Decimal

import pytest

from accounts.actors import COMMAND_LINE
from publication.corrections.requests import Amend
from publication.sign_off import publicity_of, sign_off
from rating_engine import RULEBOOKS
from ratings.approval.review import review
from ratings.models import Approval, RatingList
from tests.conftest import authority_at
from tests.office import approved, correct, day, open_with, register, report_of, submitted, undone
from tests.rating_engine import test_boundaries
from tests.rating_engine.test_boundaries import AMATEUR, DRAUGHTS, LOCAL, Case, Scene
from tournaments.fees import fee_balance

START = day("2025-03-01")
FEBRUARY = day("2025-02-01")


def with_report(read, games="A-B:1 A-C:1", **facts):
    def observe(system):
        report = report_of(system, START, games, days=4, **facts)
        register(" ".join(entrant.id for entrant in report.players))
        if games == SIXTY_PLAYERS:
            for game in report.games:
                game.round = 1
        return read(submitted(report))

    return Scene(START, observe)


def breach(code, **facts):
    return with_report(lambda sent: code in {each.code for each in review(sent).findings}, **facts)


def fee():
    return with_report(lambda sent: fee_balance(sent.section, sent.report).fee, entry_fees=1000)


def goes_on_a_march_list():
    """A February event does so if March is a list month on 1 March."""

    def observe(system):
        register("A B")
        event = approved(report_of(system, FEBRUARY, "A-B:1", level="city"))
        return Approval.objects.get(pk=event.pk).list_date == START

    return Scene(START, observe)


def signed_limit(path):
    def observe(system):
        open_with(system, START, A=500)
        sign_off(COMMAND_LINE, system, START, authority_at(path))
        [publicity] = publicity_of(RatingList.objects.all()).values()
        return publicity.limit(path)

    return Scene(START, observe)


TIMED = AMATEUR + DRAUGHTS
SIXTY_PLAYERS = " ".join(f"P{n}-Q{n}:1" for n in range(30))
# fmt: off
CASES = [
    Case(list(RULEBOOKS), "list_months", "3,9", goes_on_a_march_list(), False, True),
    Case(AMATEUR, "fee_percent", "4.5", fee(), Decimal("30.00"), Decimal("45.00")),
    Case(TIMED, "deadline_days", "9", breach("late"), False, True),
    Case(AMATEUR, "small_event_players", "2", breach("rounds", rounds=8), False, True),
    Case(DRAUGHTS, "small_event_players", "2", breach("rounds", rounds=6), False, True),
    Case(AMATEUR, "small_event_rounds", "6", breach("rounds", rounds=6), True, False),
    Case(DRAUGHTS, "small_event_rounds", "7", breach("rounds", rounds=6), False, True),
    Case(TIMED, "large_event_rounds", "10", breach("rounds", games=SIXTY_PLAYERS), False, True),
    Case(TIMED, "minutes", "91", breach("time"), False, True),
    Case(TIMED, "minutes_with_increment", "15", breach("time", minutes=15, increment=30),
         True, False),
    Case([*AMATEUR, "draughts-64"], "increment", "31", breach("time", minutes=29, increment=30),
         False, True),
    Case(["draughts-100"], "increment", "31", breach("time", minutes=30, increment=30),
         False, True),
    Case(LOCAL, "ceiling_province", "1900", signed_limit("广东"), 2000, 1900),
    Case(LOCAL, "ceiling_city", "1500", signed_limit("广东/深圳"), 1600, 1500),
    Case(LOCAL, "ceiling_county", "1100", signed_limit("广东/深圳/南山"), 1200, 1100),
    Case(LOCAL, "ceiling_unit", "700", signed_limit("广东/深圳/南山/实验小学"), 800, 700),
]
# fmt: on


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "case"),
    [
        pytest.param(system, case, id=f"{system}-{case.name}")
        for case in CASES
        for system in case.systems
    ],
)
def test_a_value_applies_from_its_date_and_no_earlier(system, case, set_today):
    set_today("2025-03-15")  # The last day for the report.

    def seen_when_amended_from(start):
        with undone():
            correct(Amend(system, start, {case.name: case.value}))
            return case.scene.observe(system)

    assert seen_when_amended_from(case.scene.day + timedelta(1)) == case.before
    assert seen_when_amended_from(case.scene.day) == case.after


@pytest.mark.parametrize("system", RULEBOOKS)
def test_every_declared_parameter_has_a_test_at_its_boundary(system):
    tested = {case.name for case in [*CASES, *test_boundaries.CASES] if system in case.systems}
    assert tested == set(RULEBOOKS[system].declarations)
