import pytest

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from players.clubs.history import ClubPeriod, club_history, latest_clubs
from players.clubs.spellings import same_club
from players.matching.section_titles import earliest_birth_year, sex_in_title
from players.models import Appearance, Club
from players.privacy.public import is_masked, public_player
from publication.corrections.requests import Withdraw
from tests import office
from tests.office import AMATEUR, day
from tests.players.helpers import load, merge, player, register

COLUMNS = "编号,姓名,性别,学校"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("深圳市南山区第二小学", "南山第二", True),
        ("深圳市南山区第二小学", "南山二小", True),
        ("南山区第二实验小学", "南山二实小", True),
        ("南山第2小学", "南山第二小学", True),
        ("南山外国语学校", "南外", True),
        ("深圳南山实验", "南山区实验小学", True),
        ("深圳市福田区荔园小学", "荔園小學", True),
        ("智博国际象棋俱乐部", "智博", True),
        ("King's Cross Chess Club", "king's cross", True),
        ("南山第二小学", "南山第十二小学", False),
        ("南山实验小学", "南山第二实验小学", False),
        ("南山实验小学", "南山实验中学", False),
        ("南山实验小学", "福田实验小学", False),
        ("南山实验小学", "实验小学", False),
        ("南山实验小学", "南山", False),
        ("南山中心小学", "南山小学", False),
        ("南山中心小学", "南山中学", False),
        ("深圳市南山区实验小学", "深圳市南山区", False),
        ("深圳市实验小学", "广州市实验小学", False),
    ],
)
def test_a_club_is_known_however_it_is_shortened(one, other, same):
    assert same_club(one, other) is same
    assert same_club(other, one) is same


@pytest.mark.parametrize(
    ("title", "sex", "year"),
    [
        ("2025年第8期少儿赛 U8男子组", "M", 2017),
        ("女子10岁组", "F", 2015),
        ("十二岁以下女生组", "F", 2013),
        ("十岁组", "", 2015),
        ("7-8岁混合组", "", 2017),
        ("Girls Under 14", "F", 2011),
        ("Women's Open", "F", None),
        ("Ｕ８－Ｕ１２ 男女团体", "", 2013),
        ("2016年以后出生 男子组", "M", 2016),
        ("14岁以上组", "", None),
        ("Open U1800", "", None),
        ("市第三女子中学校园赛", "", None),
        ("职工子女赛", "", None),
    ],
)
def test_a_title_gives_a_sex_and_an_earliest_birth_year(title, sex, year):
    assert sex_in_title(title) == sex
    assert earliest_birth_year(title, day("2025-03-01")) == year


@pytest.mark.django_db
def test_spellings_are_filed_under_one_club_and_exported_as_written():
    rows = ["1,王一,男,深圳市南山区实验小学", "2,王二,男,南山实验", "3,王三,男,南山实验中学"]
    register(*rows, "4,王四,男,个人", columns=COLUMNS)
    assert {club.name: club.spellings.count() for club in Club.objects.all()} == {
        "深圳市南山区实验小学": 2,
        "南山实验中学": 1,
    }
    exported = office.run("export_players")
    clubs = [line.split(",")[-1] for line in exported.splitlines()]
    assert clubs == ["club", "深圳市南山区实验小学", "南山实验", "南山实验中学", ""]
    assert not load(exported).updated


@pytest.mark.django_db
def test_a_move_is_kept_as_history_for_the_players_own_officers(set_today, arbiter_actor):
    set_today("2025-01-01")
    register("1,王一,男,荔园小学", columns=COLUMNS)
    set_today("2025-09-01")
    assert not load("编号,学校\n1,").updated
    assert load("编号,单位\n1,百花小学").updated == 1
    assert [each.club for each in club_history(COMMAND_LINE, player("1"))] == [
        "百花小学",
        "荔园小学",
    ]
    assert club_history(arbiter_actor, player("1")) == []


@pytest.mark.django_db
def test_of_two_club_columns_the_first_is_read_and_the_other_noted():
    imported = load(f"{COLUMNS},俱乐部\n1,王一,男,荔园小学,智博")
    assert list(latest_clubs([player("1").pk]).values()) == ["荔园小学"]
    assert "俱乐部" in str(imported.findings[0])


@pytest.mark.django_db
def test_an_identity_card_is_no_club():
    with pytest.raises(Refusal, match="identity-card"):
        register("1,王一,男,440305201601010011", columns=COLUMNS)


@pytest.mark.django_db
def test_clubs_follow_a_merge():
    register("1,王一,男,", "2,王一,男,", "3,王一,男,荔园小学", columns=COLUMNS)
    merge("2", "3")
    merge("1", "2")
    assert latest_clubs([player("1").pk]) == {player("1").pk: "荔园小学"}


@pytest.mark.django_db
def test_approval_records_clubs_and_bounds_and_withdrawal_takes_them_back(set_today):
    set_today("2025-03-10")
    office.register("A B")
    report = office.report_of(AMATEUR, "2025-03-01", "A-B:1", name="Spring U8")
    report.players[0].club = "荔园小学"
    approval = office.approved(report)
    assert club_history(COMMAND_LINE, player("A")) == [
        ClubPeriod("荔园小学", day("2025-03-01"), day("2025-03-02"), Club.objects.get().pk)
    ]
    assert player("A").earliest_birth_year == 2017

    set_today("2040-01-01")
    assert is_masked(player("A"))
    assert public_player("A").birth_year is None

    set_today("2025-03-10")
    office.correct(Withdraw(approval.pk))
    assert not Appearance.objects.exists()
    assert player("A").earliest_birth_year is None
