"""Files as they really come, through `submit` and `correct`: without numbers, without sexes, with something to note."""

import pytest
from django.core.management import CommandError

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import edit_player
from tests.office import AMATEUR, open_with, ratings_on, register, report_of, run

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
        run("submit", saved(by_name("2025-02-10", "A-B:1")), "--confirm-candidates", "--register-new")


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
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Player A", "Player B", "Player C"]
