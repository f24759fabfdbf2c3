"""An opening list whose rows have names but no numbers."""

from datetime import date

import pytest
from django.core.management import CommandError

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from desks.register.importing import answers
from players.models import Player
from ratings.opening.columns import OPENING
from ratings.opening.files import import_list, parse_opening
from ratings.opening.identifying import NEW_PLAYER, NO_ANSWERS, RowAnswers, UnidentifiedRows
from tests.desks.test_register_pages import initial, upload, url
from tests.office import AMATEUR, ratings_on, run
from tests.players.helpers import player, register

DAY = date(2025, 2, 1)
LIST = "姓名,性别,等级分\nWang Xiaoming,男,1700\n张伟,男,1800\n赵新,女,1900"
RIGHT = {"A": 1700, "C": 1800, "900000001": 1900}


@pytest.fixture(autouse=True)
def _players(db):
    rows = ["A,王小明,M,1990-01-02,8612345", "B,张伟,M,1990-01-05,", "C,张伟,M,1985-06-06,"]
    register(*rows, columns="id,name,sex,birth_date,fide_id")


def load(table, given=NO_ANSWERS):
    file = parse_opening(OPENING.read(table.encode()))
    import_list(COMMAND_LINE, AMATEUR, DAY, file, answers=given)
    return ratings_on(AMATEUR, DAY)


def test_the_command_refuses_with_the_candidates(tmp_path):
    file = tmp_path / "list.csv"
    file.write_text(LIST, "utf-8")
    with pytest.raises(CommandError) as refused:
        run("import_list", file, "--system", AMATEUR, "--date", DAY)
    assert str(refused.value).split("\n  ")[1:] == [
        "row 2: Wang Xiaoming may be: A 王小明 1990-01-02.",
        "row 3: 张伟 may be: B 张伟 1990-01-05; C 张伟 1985-06-06.",
    ]
    assert Player.objects.count() == 3


def test_answers_give_the_ratings_to_the_registered_players():
    assert load(LIST, RowAnswers({1: "C"}, confirm_rest=True)) == RIGHT
    assert player("A").name == "王小明"


@pytest.mark.parametrize("by_row", [{}, {1: "A"}])
def test_a_doubtful_row_needs_one_of_its_own_candidates(by_row):
    with pytest.raises(UnidentifiedRows) as refused:
        load(LIST, RowAnswers(by_row, confirm_rest=True))
    assert [question.row.name for question in refused.value.questions] == ["张伟"]


def test_an_outside_id_links_a_row_without_a_question():
    assert load("name,fide_id,rating\nWang Xiaoming,8612345,1700") == {"A": 1700}


def test_a_school_tells_namesakes_apart_and_is_shown_as_the_reason(officer_client):
    register("B,荔园小学", "C,百花小学", columns="id,club")
    table = "姓名,学校,等级分\n张伟,福田区百花小学,1800"
    mapping = upload(officer_client, url("opening", AMATEUR), table)
    chosen = initial(mapping.context["form"]) | {"date": DAY, "step": "check"}
    page = officer_client.post(mapping.redirect_chain[0][0], chosen)
    assert 'name="row_0" value="C" required checked>' in page.text
    assert "The school or club is the same." in page.text
    assert load(table) == {"C": 1800}


def test_a_dry_run_shows_a_change_of_school(officer_client):
    register("B,荔园小学", columns="id,club")
    mapping = upload(officer_client, url("opening", AMATEUR), "id,学校,等级分\nB,百花小学,1800")
    chosen = initial(mapping.context["form"]) | {"date": DAY, "step": "check"}
    page = officer_client.post(mapping.redirect_chain[0][0], chosen)
    assert page.context["changed"] == [(player("B"), [("School or club", "荔园小学", "百花小学")])]
    assert "Records that would change: 1" in page.text


@pytest.mark.parametrize("rows", ["王小明,,1500\n王小明,,1600", "王小明,百花小学,1500"])
def test_confirming_the_rest_leaves_a_shared_or_doubtful_player(rows):
    register("A,荔园小学", columns="id,club")
    with pytest.raises(UnidentifiedRows):
        load(f"name,club,rating\n{rows}", RowAnswers(confirm_rest=True))


def test_a_sure_match_with_a_numbered_row_is_a_second_row():
    with pytest.raises(Refusal, match="earlier row has the number B"):
        load("id,name,sex,born,rating\nB,张伟,M,,1500\n,张伟,M,1990-01-05,1600")


def test_a_namesake_can_be_declared_new():
    table = "name,sex,born,rating\n张伟,M,1990,1500"
    assert load(table, RowAnswers({0: NEW_PLAYER})) == {"900000001": 1500}


def test_a_player_who_has_a_numbered_row_is_no_candidate():
    with pytest.raises(UnidentifiedRows, match=r"may be: C 张伟 1985-06-06\.$"):
        load("id,name,rating\nB,张伟,1500\n,张伟,1600")


def test_two_rows_cannot_be_one_player():
    with pytest.raises(Refusal, match="earlier row has the number B"):
        load("name,rating\n张伟,1500\n张伟,1600", RowAnswers({0: "B", 1: "B"}))


def test_fide_ids_are_not_taken_for_new_numbers():
    with pytest.raises(Refusal, match="as their FIDE ID"):
        load("ID Number,Name,Sex,Rating\n8612345,王小明,M,1700")


def test_the_page_asks_a_page_at_a_time_and_says_that_importing_publishes(
    officer_client, monkeypatch
):
    monkeypatch.setattr(answers, "QUESTIONS_AT_ONCE", 1)
    mapping = upload(officer_client, url("opening", AMATEUR), LIST)
    address = mapping.redirect_chain[0][0]
    chosen = initial(mapping.context["form"]) | {"date": DAY, "step": "check"}

    def send(previous, **fields):
        return officer_client.post(address, chosen | previous.context["answer_fields"] | fields)

    first = send(mapping)
    assert 'name="row_1" value="C" required>' in first.text
    second = send(first, row_1="C")
    assert 'name="row_0" value="A" required>' in second.text
    dry_run = send(second, row_0="A")
    assert "Importing publishes this at once" in dry_run.text
    assert Player.objects.count() == 3
    send(dry_run, step="import")
    assert ratings_on(AMATEUR, DAY) == RIGHT
