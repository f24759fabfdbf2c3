import zipfile

import pytest
from django.core.management import CommandError

from accounts.actors import COMMAND_LINE
from benchmarks.invented_archive import Habits, invent_archive, score_plan
from players.models import Appearance, Player
from ratings.archives import files
from ratings.archives.plans import make_plan, read_plan, write_plan
from ratings.archives.sections import read_sections
from ratings.models import Approval
from tests.office import AMATEUR, run
from tests.players.helpers import load, register
from tournaments.models import Section

pytestmark = pytest.mark.django_db


def crosstable(title, day, *entrants):
    games = ["2w1", "1b0"]
    rows = [f"{no},{entrant},{games[no - 1]}" for no, entrant in enumerate(entrants, 1)]
    return "\n".join([title, f"比赛日期：{day}至{day}", "编号,姓名,学校,第1轮", *rows, "", ""])


@pytest.fixture
def folder(tmp_path, set_today):
    set_today("2026-01-01")
    register("007,王子轩,M,2016,荔园小学", "7,赵七,M,2016,", columns="id,name,sex,birth_date,club")
    events = tmp_path / "events"
    events.mkdir()
    spring = crosstable("春季赛 U10男子组", "2025-03-01", "王子轩,荔园小学", "刘阳,百花小学")
    spring += crosstable("春季赛 U8女子组", "2025-03-01", "李娜,荔园小学", "陈静,百花小学")
    (events / "春.csv").write_text(spring, "utf-8")
    for name, month in (("夏", 6), ("秋", 9)):
        entrants = ("刘洋,百花小学", "王子轩,智博俱乐部")
        table = crosstable(f"{name}季赛 U10男子组", f"2025-0{month}-01", *entrants)
        (events / f"{name}.csv").write_text(table, "utf-8")
    (events / ".DS_Store").write_bytes(b"\0")
    return events


def archive(path, *words):
    return run("import_archive", path, "--system", AMATEUR, "--level", "city", *words)


def planned(path):
    archive(path, "--plan", path.parent / "plan.csv")
    return read_plan((path.parent / "plan.csv").read_bytes())


def answered(path):
    rows = planned(path)
    answers = {"王子轩": "007", "刘阳": next(row.person for row in rows if row.name == "刘洋")}
    return [row._replace(person=row.person or answers[row.name]) for row in rows]


def apply(path, rows, reason="old events"):
    (path.parent / "plan.csv").write_bytes(write_plan(rows))
    return archive(path, "--apply", path.parent / "plan.csv", "--reason", reason)


def test_a_plan_stores_nothing_and_asks_once(folder):
    rows = planned(folder)
    assert [(row.file, row.section, row.no, row.person, row.question) for row in rows] == [
        ("夏.csv", "1", "1", "new-1", ""),
        ("夏.csv", "1", "2", "", "Q1"),
        ("春.csv", "1", "1", "007", ""),
        ("春.csv", "1", "2", "", "Q2"),
        ("春.csv", "2", "1", "new-2", ""),
        ("春.csv", "2", "2", "new-3", ""),
        ("秋.csv", "1", "1", "new-1", ""),
        ("秋.csv", "1", "2", "", "Q1"),
    ]
    assert (Player.objects.count(), Section.objects.count()) == (2, 0)


def test_applying_approves_every_section_and_registers_each_newcomer_once(folder):
    assert len(apply(folder, answered(folder)).splitlines()) == Approval.objects.count() == 4
    spring = Section.objects.filter(tournament__name="春季赛").order_by("position")
    assert [each.title for each in spring] == ["U10男子组", "U8女子组"]
    assert len({each.tournament_id for each in spring}) == 1
    newcomers = Player.objects.filter(birth_year=None)
    assert set(newcomers.values_list("name", "sex", "earliest_birth_year")) == {
        ("刘洋", "M", 2015),
        ("李娜", "F", 2017),
        ("陈静", "F", 2017),
    }
    again = planned(folder)
    assert [row for row in again if row.question or row.person.startswith("new-")] == []
    with pytest.raises(CommandError, match="already submitted"):
        apply(folder, again)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda row: [row._replace(person="")], "is blank"),
        (lambda row: [row._replace(person="X9")], "number X9"),
        (lambda row: [row._replace(person="new-1")], "秋.csv.*new-1 as both no. 1 and no. 2"),
        (lambda row: [row._replace(person="7")], "007 without its zeros"),
        (lambda row: [row._replace(name="别人")], "no row for this entrant"),
        (lambda row: [], "no row for this entrant"),
        (lambda row: [row, row._replace(person="7")], "two rows"),
        (lambda row: [row, row._replace(no="9")], "no such entrant"),
    ],
)
def test_a_faulty_plan_changes_nothing(folder, change, cause):
    *rows, last = answered(folder)
    with pytest.raises(CommandError, match=cause):
        apply(folder, rows + change(last))
    assert (Player.objects.count(), Section.objects.count()) == (2, 0)
    assert not Appearance.objects.exclude(event=None).exists()


def test_applying_needs_a_reason(folder):
    with pytest.raises(CommandError, match="Give a reason"):
        apply(folder, answered(folder), reason=" ")


def test_a_sex_is_never_guessed(folder):
    table = crosstable("冬季赛 公开组", "2025-12-01", "孙一,荔园小学", "王子轩,荔园小学")
    (folder / "冬.csv").write_text(table, "utf-8")
    rows = answered(folder)
    with pytest.raises(CommandError, match="needs one sex"):
        apply(folder, rows)
    apply(folder, [row._replace(sex="女") if row.name == "孙一" else row for row in rows])
    assert Player.objects.get(name="孙一").sex == "F"


def test_every_file_with_an_error_is_named(folder):
    (folder / "empty.csv").write_text("")
    (folder / "notes.txt").write_text("hello")
    with pytest.raises(CommandError, match=r"(?s)empty\.csv.*notes\.txt"):
        planned(folder)


def test_a_plan_is_not_written_over_another_file(folder):
    with pytest.raises(CommandError, match="is not a plan"):
        archive(folder, "--plan", folder / "春.csv")


def test_a_zip_reads_as_its_folder_within_limits(folder, monkeypatch):
    packed = folder.with_suffix(".zip")
    with zipfile.ZipFile(packed, "w") as target:
        for path in folder.iterdir():
            target.write(path, path.name)
    assert planned(packed) == planned(folder)
    monkeypatch.setattr(files, "MOST_FILES", 2)
    with pytest.raises(CommandError, match="at most 2 files"):
        planned(packed)
    packed.write_bytes(packed.read_bytes()[:99])
    with pytest.raises(CommandError, match=r"events\.zip: The zip is damaged"):
        planned(packed)


@pytest.mark.parametrize(
    ("seed", "habits"), [(1, Habits()), (2, Habits(twins=0.03)), (2, Habits(registered=0))]
)
def test_an_invented_archive_meets_the_targets(seed, habits):
    invented = invent_archive(seed, habits)
    if invented.register:
        load(invented.register.decode())
    sections = read_sections(invented.files, {"system": AMATEUR, "level": "city"})
    score = score_plan(invented, make_plan(COMMAND_LINE, sections))
    assert score.entries == len(invented.truth)
    assert 1000 * score.wrong <= score.entries
    assert 100 * score.duplicates <= score.people
    assert 100 * score.questions <= 3 * score.entries
