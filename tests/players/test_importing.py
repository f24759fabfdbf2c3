from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry, Authority
from common.findings import Refusal
from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from players.importing.columns import PLAYERS
from players.importing.register_files import import_players
from players.models import Player
from players.search.searching import search_staff
from tests.players.helpers import load, merge, player, register

pytestmark = pytest.mark.django_db

FULL = """id,name,sex,birth_date,region,title,consent,fide_id,fmjd_id,fmjd_100,fmjd_64,\
national_rating,registered_from,registered_until,earlier_periods,club
007,王小明,M,2010-03-07,广东/深圳,三级棋士,yes,8600001,17,2100,2050,2010,\
2024-01-01,2025-12-31,~2021-12-31,荔园小学
idle-2299,'=1+1,F,1990,,,no,,,,,,,,,
"""


def errors(table, **options):
    with pytest.raises(Refusal) as refused:
        load(table, **options)
    return [str(finding) for finding in refused.value.findings]


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_an_export_is_the_file_that_was_imported(tmp_path):
    imported = load(FULL)
    assert "Authorities added: 广东/深圳." in map(str, imported.findings)
    assert player("idle-2299").name == "=1+1"
    assert run("export_players").splitlines() == FULL.splitlines()
    run("export_players", "--xlsx", tmp_path / "all.xlsx")
    assert "added: 0; updated: 0; unchanged: 2" in run("import_players", tmp_path / "all.xlsx")


def test_a_chinese_sheet_as_people_type_it_reads_the_same():
    typed = "棋手名册\n\n序号;编号;姓名;性别;出生日期;地区;称号;同意公开\n"
    typed += "1;００７;王　伟;男;2010年3月7日;广东省深圳市;6級;是\n;;;\n"
    import_players(COMMAND_LINE, PLAYERS.read(typed.encode("gb18030")))
    read = player("007")
    assert (read.name, read.sex, read.birth, read.title, read.consent) == (
        "王伟",
        "M",
        "2010-03-07",
        "六级棋士",
        "yes",
    )
    assert (read.home.level, read.home.parent.path) == ("city", "广东")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("六级", "六级棋士"),
        ("１级棋士", "一级棋士"),
        ("候補棋協大師", "候补棋协大师"),
        ("11级", "十一级棋士"),
        ("fm", "FM"),
        ("无", ""),
    ],
)
def test_titles_take_their_official_spelling(typed, title):
    register(f"P1,王伟,M,{typed}", columns="id,name,sex,title")
    assert player("P1").title == title


def test_every_error_is_given_by_its_cell_and_nothing_is_stored():
    table = """id,name,sex,birth_date,region,title,fmjd_100
P1,王伟,M,1990,广东/深圳,,
P2,李娜,X,03/04/2010,广冬,一级棋土,21000
P1,张三,M,,,,
P3,,M,,,,
11010519491231002X,赵四,M,,,,
1.23E+11,钱五,M,,,,
a/b,孙**,M,,,,"""
    found = errors(table)
    cells = ["C3", "D3", "E3", "F3", "G3", "A4", "B5", "A6", "A7", "A8", "B8"]
    assert [each.split(":")[0] for each in found] == [f"cell {cell}" for cell in cells]
    assert "19491231" not in str(found)
    assert not (
        Player.objects.exists()
        or AuditEntry.objects.exists()
        or Authority.objects.filter(level="city")
    )


@pytest.mark.parametrize("row", ["P1,王晓明,M", "P1,王小明,F"])
def test_a_known_number_under_another_name_or_sex_needs_rename(row):
    register("P1,王小明,M,2010")
    assert "--rename" in errors(f"id,name,sex\n{row}")[0]
    load(f"id,name,sex\n{row}", rename=True)
    renamed = player("P1")
    assert f"P1,{renamed.name},{renamed.sex}" == row
    assert search_staff(renamed.name).players == [renamed]
    assert renamed.changes.count() == 1


def test_blank_cells_a_bare_year_and_traditional_characters_change_nothing():
    load(FULL)
    register("P9,张伟,M,")
    header = FULL.splitlines()[0]
    assert load(f"{header}\n007,,,2010,,-,,0,,0\nP9,張偉,男,,,,,,,").changed == []


@pytest.mark.parametrize(
    ("known", "row", "refused"),
    [
        ("2010-03-07", ",張偉,M,2010/3/7", True),
        ("2010-03-07", ",张伟,M,2010", True),
        ("", ",张伟,M,", True),
        ("2010-03-07", ",张伟,M,2010-03-08", False),
        ("2010-03-07", ",张伟,M,", False),
        ("2010-03-07", "P2,张伟,M,2010-03-07", False),
        ("2010-03-07", "7,张伟,M,", True),
    ],
)
def test_nobody_is_registered_twice_by_accident(known, row, refused):
    register(f"007,张伟,M,{known}")
    if refused:
        assert "007" in errors(f"id,name,sex,birth_date\n{row}")[0]
    else:
        assert load(f"id,name,sex,birth_date\n{row}").added == 1


def test_two_rows_of_one_file_may_not_be_one_person():
    assert len(errors("id,name,sex,birth_date\n,张伟,M,2010\nP1,张伟,M,2010")) == 1


def test_a_prefix_keeps_two_numberings_apart():
    register("1,王伟,M,")
    load("id,name,sex\n1,李娜,F\n,张三,M", id_prefix="GD-")
    assert dict(Player.objects.values_list("number", "name")) == {
        "1": "王伟",
        "GD-1": "李娜",
        "900000001": "张三",
    }


@pytest.mark.parametrize(
    ("cells", "periods"),
    [
        (",2026-12-31", [["2024-01-01", "2026-12-31"]]),
        ("2023-01-01,", [["2023-01-01", "2025-12-31"]]),
        ("2024-01-01,2024-06-30", [["2024-01-01", "2024-06-30"]]),
        ("2026-03-01,", [["2024-01-01", "2025-12-31"], ["2026-03-01", None]]),
        (",2023-06-30", None),
    ],
)
def test_a_period_amends_the_one_that_it_overlaps_or_is_added(cells, periods):
    header = "id,name,sex,registered_from,registered_until\nP1,王伟,M,"
    load(header + "2024-01-01,2025-12-31")
    if periods:
        load(header + cells)
        assert player("P1").registrations == periods
    else:
        assert "before it begins" in errors(header + cells)[0]


def test_a_local_officer_imports_only_their_own_players(county_officer_actor):
    register("P1,王伟,M,")
    found = errors(
        "id,name,sex,region,consent\nP1,王伟,M,,yes\nP2,李娜,F,浙江/杭州,",
        actor=county_officer_actor,
    )
    assert ["outside your authority" in each for each in found] == [True, True]
    load("id,name,sex\nP2,李娜,F", county_officer_actor)
    assert player("P2").home.path == "广东/深圳/南山"


def test_a_refusal_of_consent_is_not_lost_on_a_merged_number():
    register("P1,王伟,M,1990", "P2,王伟,M,1990")
    merge("P1", "P2")
    assert "merged into P1" in errors("id,name,sex,consent\nP2,王伟,M,no")[0]


def test_an_unknown_column_of_numbers_must_be_mapped(tmp_path):
    file = tmp_path / "players.csv"
    file.write_text("会员卡号,姓名,性别,身份证号\nA1,王伟,男,11010519491231002X", encoding="utf-8")
    with pytest.raises(CommandError, match="会员卡号"):
        run("import_players", file)
    assert "added: 1" in run("import_players", file, "--column", "会员卡号=id", "--dry-run")
    assert not Player.objects.exists()
    run("import_players", file, "--column", "会员卡号=id")
    assert player("A1").name == "王伟"


def test_every_sheet_is_read_or_said_not_to_be():
    pages = [
        OutputSheet(sex, ["姓名", "性别"], [[name, sex]])
        for name, sex in (("王伟", "男"), ("李娜", "女"))
    ]
    data = xlsx_bytes([*pages, OutputSheet("说明", ["无关"], [])])
    imported = import_players(COMMAND_LINE, PLAYERS.read(data))
    assert (imported.added, imported.findings[0].code) == (2, "unread-sheet")
    assert len(PLAYERS.read(data, sheet="女").tables) == 1


def test_a_long_file_takes_as_many_queries_as_a_short_one():
    register("first,王伟,M,")
    counts = []
    for size in (2, 400):
        with CaptureQueriesContext(connection) as queries:
            register(*(f"{size}-{n},棋手{n},M,1990" for n in range(size)))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_fide_id_does_not_pass_for_the_column_of_numbers():
    with pytest.raises(Refusal, match="No header row"):
        PLAYERS.read("FIDE编号,name\n1,A".encode())
