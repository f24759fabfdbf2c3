import pytest

from publication.corrections.requests import Amend
from tests.office import AMATEUR, DRAUGHTS, LOCAL, correct


@pytest.fixture
def ask(client, db):
    return lambda system, **asked: client.get("/calculator/", {"system": system, **asked}).context


@pytest.mark.parametrize(
    ("system", "asked", "change", "rating"),
    [
        (AMATEUR, {"rating": 1500, "opponents": "1500 " * 9, "score": "6"}, 1500, 1515),
        (AMATEUR, {"sex": "F", "title": "六级棋士", "opponents": "1350", "score": "1"}, 500, 1355),
        (DRAUGHTS, {"rating": 2200, "opponents": "2200 2200", "score": "3"}, 1500, 2215),
        (DRAUGHTS, {"rating": 2005, "opponents": "2005", "score": "0"}, -1500, None),
        (LOCAL, {"rating": 1500, "games": 0, "opponents": "1500 1500", "score": "2"}, 2500, 1525),
    ],
)
def test_it_gives_the_change_and_the_next_lists_figure(ask, system, asked, change, rating):
    (answer,) = ask(system, **asked)["answer"].outcomes
    assert (answer.result.change, answer.entry.rating) == (change, rating)


@pytest.mark.parametrize(
    ("system", "asked", "first"),
    [
        (DRAUGHTS, {"opponents": "2100 2100 2100", "score": "5"}, 2125),
        (LOCAL, {"standard": "city", "opponents": "0 " * 9, "score": "6.5"}, 1251),
        (LOCAL, {"standard": "全国棋校冠军赛", "opponents": "0 " * 9, "score": "4.5"}, 1801),
    ],
)
def test_it_gives_an_unrated_player_a_first_result(ask, system, asked, first):
    assert ask(system, **asked)["answer"].outcomes[0].result.first_rating == first


def test_its_event_meets_a_raised_quota(ask):
    correct(Amend(DRAUGHTS, None, {"quota_players": "40", "quota_rated": "30"}))
    answer = ask(DRAUGHTS, opponents="2100 2100 2100", score="5")["answer"]
    assert answer.outcomes[0].result.first_rating == 2125


def test_it_gives_a_range_where_k_falls_during_the_event(ask):
    answer = ask(LOCAL, rating=1500, games=29, opponents="1500 1500", score="1")["answer"]
    assert [(result.change, entry.rating) for result, entry in answer.outcomes] == [
        (-500, 1495),
        (500, 1505),
    ]


@pytest.mark.parametrize("score", ["1.5", "1½", "1 ½", "１．５", "1,5", "1。5", "1.50"])
def test_figures_may_be_typed_as_people_type_them(ask, score):
    assert (
        ask(AMATEUR, rating=1500, opponents="１５００，1500、1500\n1500", score=score)["answer"]
        .outcomes[0]
        .result.change
        == -500
    )


@pytest.mark.parametrize(
    ("system", "asked", "field"),
    [
        (AMATEUR, {"score": "3"}, "score"),
        (AMATEUR, {"score": "1.2"}, "score"),
        (AMATEUR, {"score": "。"}, "score"),
        (DRAUGHTS, {"score": "1.5"}, "score"),
        (AMATEUR, {"opponents": "1500 15OO"}, "opponents"),
        (AMATEUR, {"opponents": "15001500"}, "opponents"),
        (AMATEUR, {"opponents": "1,500 1,600"}, "opponents"),
        (AMATEUR, {"opponents": "1500 " * 41}, "opponents"),
        (AMATEUR, {"opponents": "0 1500"}, "opponents"),
        (DRAUGHTS, {"rating": 2000}, "rating"),
        (LOCAL, {"rating": 2001}, "rating"),
    ],
)
def test_what_cannot_be_meant_is_refused_at_its_field(ask, system, asked, field):
    assert list(ask(system, **{"opponents": "2100 2100", "score": "1"} | asked)["form"].errors) == [
        field
    ]


def test_on_64_squares_it_asks_by_round(ask):
    page = ask("draughts-64", rating=2200, opponents="2200 2200 2200", score="6")
    assert page["answer"].outcomes[0].result.change == 4500
    assert "One for each round, even if it had two games" in str(page["form"])
    assert "One for each game" not in str(page["form"])
    assert "One for each game" in str(ask(DRAUGHTS)["form"])
