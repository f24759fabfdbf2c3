from datetime import date

import pytest

from rating_engine import RULEBOOKS
from rating_engine.outlook import Lapse
from rating_engine.timeline import BEGINNING, DatedValues, Timeline, ValuesConflict
from tests.rating_engine import xiangqi
from tests.rating_engine.office import MARCH, Office, card, listed

DRAUGHTS = RULEBOOKS["draughts-100"]
MAY = date(2025, 5, 1)


def test_v1_the_latest_date_wins_and_then_the_later_entry():
    amendments = [
        DatedValues(MAY, {"k": 30, "k_new": 50}),
        DatedValues(MAY, {"k": 31}),
        DatedValues(MARCH, {"k": 20, "cap": 400}),
        DatedValues(BEGINNING, {"k": 12}),
    ]
    timeline = Timeline(DRAUGHTS, amendments)
    values = [timeline.on(day).parameters for day in (date(2025, 2, 28), MARCH, MAY)]
    assert [(each.k, each.k_new, each.cap) for each in values] == [
        (12, 25, None),
        (20, 25, 400),
        (31, 50, 400),
    ]


@pytest.mark.parametrize("system", RULEBOOKS)
def test_without_amendments_every_day_has_the_printed_rulebook(system):
    timeline = Timeline(RULEBOOKS[system])
    assert list(timeline.spans()) == [(date.min, date.max, RULEBOOKS[system])]
    assert not timeline.has_new_rules(timeline.list_after(MARCH))


def test_values_that_contradict_on_a_later_day_are_refused():
    timeline = Timeline(DRAUGHTS, [DatedValues(MAY, {"quota_players": 5})])
    with pytest.raises(ValuesConflict, match="quota_rated") as raised:
        timeline.amended(DatedValues(MARCH, {"quota_rated": 6}))
    assert raised.value.day == MAY


def test_an_amendment_that_a_later_one_hides_differs_only_until_then():
    timeline = Timeline(DRAUGHTS, [DatedValues(MAY, {"k": 20})])
    assert timeline.differences(timeline.amended(DatedValues(MARCH, {"k": 30}))) == [MARCH]
    assert timeline.differences(timeline.amended(DatedValues(MARCH, {"k": 15}))) == []


def test_the_last_day_of_the_calendar_is_a_date_like_any_other():
    assert Timeline(DRAUGHTS, [DatedValues(date.max, {"k": 20})]).on(date.max).parameters.k == 20


def test_the_outlook_follows_announced_values():
    longer = DatedValues(date(2026, 6, 1), {"idle_years": 9})
    office = Office("chess-amateur", 1500, {1: listed(1500)}, [longer])
    assert office.outlook(1).lapse == Lapse("removed", date(2034, 2, 1), date(2034, 1, 31))


class ForgivingXiangqi(xiangqi.Xiangqi):
    """A change that no parameter expresses: nobody loses points."""

    def rate(self, event, in_force, holdings):
        rated = super().rate(event, in_force, holdings)
        results = [
            each.replace(rating_change=each.rating_change.replace(change=max(each.change, 0)))
            for each in rated.results
        ]
        return type(rated)(results, rated.findings)


def test_a_later_version_of_the_code_rates_from_its_date_and_keeps_the_amendments(monkeypatch):
    first = xiangqi.SYSTEMS[0]
    rulebook = first.followed_by({MARCH: ForgivingXiangqi(first.parameters)})
    monkeypatch.setitem(RULEBOOKS, "xiangqi", rulebook)
    office = Office("xiangqi", 1000, {1: 1000}, [DatedValues(BEGINNING, {"k": 30})])
    assert office.rate(card(1, "L"), start=date(2025, 2, 28))[1].change == -1500
    results = office.rate(card(1, "L"), start=MARCH)
    assert (results[1].change, results[11].change) == (0, 1500)
    assert office.issue()[1].rating == 985
