import pytest
from django.core.management import CommandError

from publication.corrections.requests import Withdraw
from ratings.storage.lists import find_revision
from tests.office import AMATEUR, DRAUGHTS, LOCAL, correct, day, issue, open_with, run
from tests.website.lists.reading import checksum_of, records


def export(system, dated, *options):
    return run("export_list", "--system", system, "--date", dated, *options)


def test_the_offices_copy_has_masked_names_and_unsigned_parts(events):
    assert export(LOCAL, "2025-01-01").splitlines() == [
        "id,name,rating,games,last_played,status,rank",
        "A2,王小明,1737,30,2025-01-01,active,1",
        "A1,王小明,1550,30,2025-01-01,active,2",
        "B,张伟,1300,30,2025-01-01,active,3",
        "K7,欧阳芷菡,1100,30,2025-01-01,active,4",
    ]


def test_only_active_players_have_a_rank_and_the_removed_have_no_rating(db):
    idle = (30, day("2022-03-01"))
    open_with(
        DRAUGHTS, "2024-01-01", A=2200, B=2200, C=2100, IDLE=(2350, *idle), GONE=(2250, *idle)
    )
    issue(DRAUGHTS, "2024-07-01")
    rows = records(export(DRAUGHTS, "2024/7/1"))
    assert [(row["id"], row["rating"], row["status"], row["rank"]) for row in rows] == [
        ("IDLE", "2350", "inactive", ""),
        ("A", "2200", "active", "1"),
        ("B", "2200", "active", "1"),
        ("C", "2100", "active", "3"),
        ("GONE", "", "removed", ""),
    ]
    assert checksum_of(rows) == find_revision(DRAUGHTS).checksum


def test_a_correction_leaves_the_original_as_it_was(events):
    original = export(AMATEUR, "2025-12-01")
    correct(Withdraw(events.listed))
    assert export(AMATEUR, "2025-12-01", "--revision", 1) == original
    assert (
        export(AMATEUR, "2025-12-01") == export(AMATEUR, "2025-12-01", "--revision", 2) != original
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (
            (AMATEUR, "2025-11-01"),
            "no list of chess-amateur dated 2025-11-01. The latest is dated 2026-02-01",
        ),
        (("draughts-64", "2025-01-01"), "no list of draughts-64 dated 2025-01-01"),
        ((AMATEUR, "2025-12-01", "--revision", 2), "no revision 2. Its latest is 1"),
        ((AMATEUR, "2025-12-01", "--revision", 0), "no revision 0"),
        ((AMATEUR, "2025-12-01", "--revision", 10**30), "no revision 1000"),
        ((AMATEUR, "soon"), "soon"),
    ],
)
def test_a_missing_list_or_revision_is_refused(events, words, cause):
    with pytest.raises(CommandError, match=cause):
        export(*words)
