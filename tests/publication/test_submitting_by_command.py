"""Files as they really come, through `submit` and `correct`: without numbers, or without sexes."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import edit_player
from ratings.models import Approval
from tests.office import AMATEUR, DRAUGHTS, LOCAL, open_with, ratings_on, register, report_of, run
from tournaments.models import Section
from tournaments.report import ReportEntrant

pytestmark = pytest.mark.django_db
APPROVE = ("--approve", "--waive", "archive")


def by_name(start, games):
    report = report_of(AMATEUR, start, games)
    for entrant in report.players:
        entrant.id = None
    return report


def test_a_name_links_only_when_its_candidate_is_confirmed(saved):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    path = saved(by_name("2025-02-10", "A-B:1"))
    with pytest.raises(CommandError, match=r"Candidates: A Player A.*--confirm-candidates"):
        run("submit", path, "--register-new", *APPROVE)
    run("submit", path, "--confirm-candidates", *APPROVE)
    run("publish", "--system", AMATEUR, "--through", "2025-04-01")
    assert ratings_on(AMATEUR, "2025-04-01") == {"A": 1605, "B": 1595}


def test_neither_of_two_namesakes_is_confirmed(saved):
    register("A B")
    register("D")
    edit_player(COMMAND_LINE, "D", "a namesake", name="Player A")
    with pytest.raises(CommandError, match=r"Candidates: A Player A M; D Player A M\.$"):
        run(
            "submit",
            saved(by_name("2025-02-10", "A-B:1")),
            "--confirm-candidates",
            "--register-new",
        )


def test_newcomers_take_the_given_sex_only_where_the_file_has_none(saved):
    report = by_name("2025-02-10", "A-B:1")
    report.players[0].sex = "F"
    path = saved(report)
    with pytest.raises(CommandError, match=r"Player B: The sex is missing.*--new-sex"):
        run("submit", path, "--register-new", *APPROVE)
    with pytest.raises(CommandError, match="add --register-new"):
        run("submit", path, "--new-sex", "M", *APPROVE)
    run("submit", path, "--register-new", "--new-sex", "男", *APPROVE)
    assert dict(Player.objects.values_list("name", "sex")) == {"Player A": "F", "Player B": "M"}


def test_an_archive_without_numbers_registers_each_person_once(saved):
    paths = [saved(by_name("2025-02-10", "A-B:1")), saved(by_name("2025-03-10", "B-C:1"))]
    run("submit", *paths, "--register-new", "--new-sex", "M", "--confirm-candidates", *APPROVE)
    assert sorted(Player.objects.values_list("name", flat=True)) == [
        "Player A",
        "Player B",
        "Player C",
    ]


@pytest.mark.parametrize("approving", [(), APPROVE])
def test_notes_and_breaches_go_to_standard_error(saved, approving):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    report = report_of(AMATEUR, "2025-01-10", "A-B:1")
    report.players[0].rating = 1700
    report.players[1].sex = "F"
    out = StringIO()
    err = StringIO()
    call_command("submit", saved(report), *approving, stdout=out, stderr=err)
    assert len(out.getvalue().splitlines()) == 1
    for words in (
        "ratings differ from the office's",
        "differ on the sex of B",
        "began before the opening list",
    ):
        assert words in err.getvalue()


def test_an_events_authority_is_added_below_a_known_province(saved):
    register("A B")
    path = saved(report_of(LOCAL, "2025-02-10", "A-B:1", level="city"))
    with pytest.raises(CommandError, match="No authority is known"):
        run("submit", path, "--authority", "火星/杭州")
    run("submit", path, "--authority", "浙江/杭州")
    assert Section.objects.get().authority.path == "浙江/杭州"


@pytest.mark.parametrize(
    ("system", "asked", "granted"), [(DRAUGHTS, "founding", True), (LOCAL, "cm", 1401)]
)
def test_a_whole_report_withdraws_a_request_that_it_leaves_out(saved, system, asked, granted):
    register("A B")
    path = saved(report_of(system, "2025-02-10", "A-B:1", level="city", **{asked: granted}))
    key = run("submit", path, *APPROVE).split()[0]
    partial = saved(report_of(system, "2025-02-10", "A-B:0", level=None))
    run("correct", key, partial, "--reason", "scoresheet")
    assert getattr(Approval.objects.get().event.terms, asked) == granted
    whole = saved(report_of(system, "2025-02-10", "A-B:0", level="city"))
    run("correct", key, whole, "--reason", "an ordinary event")
    assert not getattr(Approval.objects.get().event.terms, asked)


def test_registration_follows_a_corrected_first_day_but_not_an_edit_of_the_register(saved):
    register("Joined Edited", registrations=[["2025-01-01", None]])
    register("Lapsed", registrations=[[None, "2024-12-31"]])
    games = "Joined-Edited:1 Joined-Lapsed:1"
    key = run("submit", saved(report_of(DRAUGHTS, "2024-02-10", games)), *APPROVE).split()[0]
    Player.objects.filter(number="Edited").update(registrations=[])
    corrected = saved(report_of(DRAUGHTS, "2025-02-10", games))
    run("correct", key, corrected, "--reason", "the wrong year")
    entrants = Approval.objects.get().event.entrants
    assert [entrant.registered for entrant in entrants] == [True, False, False]


def test_two_who_played_in_an_event_that_awaits_approval_cannot_be_merged(saved):
    register("A B C")
    run("submit", saved(report_of(AMATEUR, "2025-02-10", "A-B:1")))
    run("merge_players", "C", "A", "--reason", "one person", "--waive", "archive")
    with pytest.raises(CommandError, match="Both played in event"):
        run("merge_players", "C", "B", "--reason", "one person")


@pytest.mark.parametrize("name", ["Player C", "Jan Visser"])
def test_a_guest_without_a_sex_is_neither_registered_nor_taken_for_a_namesake(saved, name):
    register("A C")
    report = report_of(DRAUGHTS, "2025-02-10", "A-B:1")
    report.players[1] = ReportEntrant(no=2, name=name, guest=True)
    with pytest.raises(CommandError, match="This guest's sex is missing"):
        run(
            "submit",
            saved(report),
            "--register-new",
            "--new-sex",
            "M",
            "--confirm-candidates",
            *APPROVE,
        )


def test_an_annex_name_may_be_typed_with_plain_brackets_and_dashes(saved):
    nine_draws = saved(
        report_of(LOCAL, "2025-02-10", " ".join(f"A-{other}:=" for other in "BCDEFGHIJ"))
    )
    printed = run("rate", nine_draws, "--annex", "李成智杯 (11-12岁组)", "--json")
    assert json.loads(printed)["players"][0]["first_rating"] == 1401


@pytest.mark.parametrize("key", [0, 10**30, -(10**30)])
def test_an_impossible_id_is_refused_like_any_unknown_one(key):
    for words in (
        ["withdraw", key, "--reason", "r"],
        ["correct", key, "a.json", "--reason", "r"],
        ["approve", key],
    ):
        with pytest.raises(CommandError, match=r"no approved event|No event with this id"):
            run(*words)
