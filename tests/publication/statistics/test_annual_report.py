"""The annual report, against a count made from the result files and the exported lists."""

import csv
import json
import random
import re
from io import BytesIO, StringIO
from itertools import pairwise

import pytest
from django.core.management import CommandError
from python_calamine import CalamineWorkbook

from accounts.actors import COMMAND_LINE
from accounts.jobs.running import run_next_job
from accounts.jobs.starting import HAS_RUNNERS
from accounts.jobs.store import unfinished_jobs
from players.edition import raise_edition
from players.models import Player
from publication.corrections.requests import Amend, Merge, Withdraw
from publication.sign_off import sign_off
from publication.statistics import public_totals
from publication.statistics.counting import count_two_years
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import RatingList
from tests.conftest import authority_at
from tests.office import (
    AMATEUR,
    LOCAL,
    approved,
    correct,
    day,
    issue,
    open_with,
    register,
    replacement,
    report_of,
    run,
    submitted,
)
from tests.publication.statistics.conftest import NUMBERS, random_report

pytestmark = pytest.mark.django_db

PUBLIC = "/statistics/"
OFFICE = "/desk/officer/statistics/"
CHOSEN = {"system": AMATEUR, "year": 2025}


def statistics(year, authority="", system=AMATEUR):
    words = ["--system", system, "--year", year, "--authority", authority, "--json"]
    return json.loads(run("statistics", *words))


def exported_lists():
    lists = {}
    for dated in RatingList.objects.order_by("date").values_list("date", flat=True):
        exported = run("export_list", "--system", AMATEUR, "--date", dated)
        lists[dated] = list(csv.DictReader(StringIO(exported.lstrip("\ufeff"))))
    return lists


def count_by_hand(reports, lists, year, authority):
    register = {each.number: each for each in Player.objects.select_related("home")}
    events = [
        report
        for report in reports.values()
        if report.end.year == year and report.authority.startswith(authority)
    ]
    games = 0
    players = set()
    for report in events:
        numbers = {entrant.no: entrant.id for entrant in report.players}
        for game in report.games:
            if game.played:
                games += 1
                for no in (game.white, game.black):
                    record = register[numbers[no]]
                    players.add(record.merged_into or record)
    female = [each for each in players if each.sex == "F"]
    counted = {
        "events": len(events),
        "games": games,
        "players": len(players),
        "female": len(female),
        "girls": sum((each.birth_year or 0) >= year - 18 for each in female),
        "newcomers": 0,
        "lapses": 0,
    }
    before = None
    for dated, rows in lists.items():
        if dated.year > year:
            break
        own = [row for row in rows if register[row["id"]].home.path.startswith(authority)]
        rated = {row["id"] for row in own if row["rating"]}
        if dated.year == year and before is not None:
            counted["newcomers"] += len(rated - before)
            counted["lapses"] += sum(row["status"] == "removed" for row in own)
        before = rated
    return counted | {"rated": len(before)}


def assert_agrees(reports):
    """Returns the whole country's count of 2025."""
    whole = statistics(2025)
    lists = exported_lists()
    for region in [whole, *whole["regions"], statistics(2025, "广东/深圳")]:
        for year, figures in [(2025, region), (2024, region["last_year"])]:
            by_hand = count_by_hand(reports, lists, year, region["authority"])
            assert {name: figures[name] for name in by_hand} == by_hand
            assert sum(age["players"] for age in figures["ages"].values()) == by_hand["players"]
    return count_by_hand(reports, lists, 2025, "")


def test_totals_agree_with_the_events_and_lists_after_every_kind_of_correction(reports):
    counts = [assert_agrees(reports)]
    assert all(counts[0].values())
    _first, second, third, _fourth = reports

    correct(Merge("P29", "Twin"))
    counts.append(assert_agrees(reports))

    reports[second] = random_report(random.Random(1), "2024-12-20", "广东/深圳", NUMBERS[8:30])
    correct(replacement(second, reports[second]))
    counts.append(assert_agrees(reports))

    correct(Withdraw(third))
    del reports[third]
    counts.append(assert_agrees(reports))

    correct(Amend(AMATEUR, None, {"idle_years": "1"}))
    counts.append(assert_agrees(reports))
    assert all(one != other for one, other in pairwise(counts))


def test_promptness_goes_by_the_first_submission_and_the_deadline(set_today):
    register("A B")
    for start, sent, accepted in [
        ("2025-03-01", "2025-03-12", "2025-03-13"),  # On the tenth day.
        ("2025-04-01", "2025-04-13", "2025-04-20"),
        ("2025-05-01", "2025-05-02", "2025-05-05"),
    ]:
        set_today(sent, hour=1)
        report = report_of(AMATEUR, start, "A-B:1")
        draft = submitted(report)
        set_today(accepted, hour=23)
        approve(COMMAND_LINE, draft, Decisions.requested(report, waive="test"))
    figures = statistics(2025)
    assert (figures["on_time"], figures["late"]) == (2, 1)
    assert (figures["days_to_report"], figures["days_to_approve"]) == (10, 3)


def test_the_command_prints_tables_and_refuses_bad_options():
    assert "Games played\t0\t0\t0" in run("statistics", "--system", AMATEUR, "--year", 2025)
    with pytest.raises(CommandError, match="four digits"):
        statistics(25)
    with pytest.raises(CommandError, match="火星"):
        statistics(2025, "火星")


def sheets_of(response):
    file = BytesIO(b"".join(response.streaming_content))
    workbook = CalamineWorkbook.from_filelike(file)
    return {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in workbook.sheet_names
    }


def test_the_public_gets_people_only_in_whole_tens_and_no_school(reports, client):
    exact = statistics(2025)
    for authority in ["", "广东", "广东/深圳", "广东/深圳/南山"]:
        page = client.get(PUBLIC, CHOSEN | {"authority": authority})
        sheets = sheets_of(client.get(PUBLIC, CHOSEN | {"authority": authority, "xlsx": 1}))
        assert "实验小学" not in page.text + str(sheets)
        summary, ages, *regions = page.context["report"].tables()
        people = [row[1:] for row in summary.rows[2:9] + ages.rows]
        people += [row[5:19] for table in regions for row in table.rows]
        assert all(re.fullmatch(r"<10|[1-9]\d*0\+", cell) for row in people for cell in row)
        assert [row[1:] for row in sheets["By age"][-8:]] == [row[1:] for row in ages.rows]
        # A bar's length gives away no more than its figure.
        bars = [bar for group in (ages.chart.groups if ages.chart else []) for bar in group.bars]
        assert all(bar.width == "0.0%" for bar in bars if bar.shown == "<10")
    shown = dict(row[:2] for row in client.get(PUBLIC, CHOSEN).context["report"].tables()[0].rows)
    assert shown["Players who played"] == f"{exact['players'] // 10}0+"
    assert shown["Rated sections"] == 3


def test_a_school_is_refused_in_the_same_words_whether_it_is_known_or_not(reports, client):
    replies = [
        client.get(PUBLIC, {"authority": f"广东/深圳/南山/{school}"})
        for school in ["实验小学", "别的小学"]
    ]
    assert [reply.status_code for reply in replies] == [400, 400]
    assert replies[0].context["form"].errors == replies[1].context["form"].errors


def test_a_region_with_only_a_few_players_has_no_public_row(client, officer_client):
    register("A", home="西藏")
    open_with(AMATEUR, "2025-02-01", A=1500)
    assert client.get(PUBLIC, CHOSEN).context["report"].regions == []
    assert officer_client.get(OFFICE, CHOSEN).context["report"].regions == [authority_at("西藏")]


def test_the_public_count_has_only_signed_local_ratings():
    register("A B", home="广东")
    register("C", home="浙江")
    open_with(LOCAL, "2024-01-01", A=1700, B=1700, C=1700)
    issue(LOCAL, "2025-01-01")

    def rated(signed_only):
        totals = count_two_years(COMMAND_LINE, LOCAL, 2025, signed_only).this_year
        return sum(each.rated for key, each in totals.items() if key == authority_at("").pk)

    assert (rated(signed_only=True), rated(signed_only=False)) == (0, 3)
    sign_off(COMMAND_LINE, LOCAL, day("2025-01-01"), authority_at("广东"))
    assert rated(signed_only=True) == 2
    assert public_totals.public_totals(LOCAL, 2025).this_year[authority_at("").pk].rated == 2


def test_visitors_cannot_have_the_totals_counted_over_and_over(client, set_today):
    set_today("2025-06-01")
    register("A B", home="广东")
    approved(report_of(AMATEUR, "2025-03-01", "A-B:1"))

    def totals(**query):
        return client.get(PUBLIC, CHOSEN | query).context["report"].totals

    first = totals()
    set_today("2025-06-01", hour=13)
    assert totals(authority="广东", junk=1) == first  # Nothing has changed.

    approved(report_of(AMATEUR, "2025-04-01", "A-B:0"))
    second = totals()
    assert second.this_year[authority_at("").pk].events == 2
    raise_edition()
    assert totals() == second  # It is too soon.
    assert not re.search("Player|广东", repr(second))
    assert client.get(PUBLIC, CHOSEN | {"year": 1999}).status_code == 400


def test_an_officer_gets_exact_figures_of_their_own_authority_only(reports, county_officer_client):
    sheets = sheets_of(county_officer_client.get(OFFICE, CHOSEN | {"xlsx": 1}))
    figures = {row[0]: row[1] for row in sheets["The year in figures"]}
    assert figures["Players who played"] == 8
    assert "实验小学" in county_officer_client.get(OFFICE).text
    assert county_officer_client.get(OFFICE, {"authority": "广东"}).status_code == 400


def test_an_officer_is_refused_another_system(other_system_officer_client):
    assert other_system_officer_client.get(OFFICE, CHOSEN).status_code == 400


def test_the_first_visitors_wait_for_one_job(client, monkeypatch):
    monkeypatch.setenv(HAS_RUNNERS, "1")
    waiting = [client.get(PUBLIC), client.get(PUBLIC, {"authority": "广东"})]
    assert [(reply.status_code, reply["Refresh"]) for reply in waiting] == [(202, "5")] * 2
    assert len(unfinished_jobs()) == 1
    run_next_job()
    assert "The year in figures" in client.get(PUBLIC).text
