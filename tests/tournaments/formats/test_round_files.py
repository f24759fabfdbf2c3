"""Which files are the rounds of one event."""

import pytest

from tests.office import run
from tests.tournaments.formats.invented import found, results
from tests.tournaments.formats.test_pairings import EVENT, RESULTS, ROUNDS, other_children
from tournaments.formats import read_file
from tournaments.formats.game_list.round_files import join_round_files
from tournaments.models import Submission
from tournaments.submissions.sources import OriginalFile


def joined(**texts):
    return join_round_files([OriginalFile(name, text.encode()) for name, text in texts.items()])


def test_each_groups_rounds_are_joined_and_whole_events_stay_alone():
    others = [other_children(each) for each in ROUNDS]
    sets = joined(a=ROUNDS[0], b=others[0], c="{}", d=others[1], e=ROUNDS[1], f=ROUNDS[2])
    assert [each.name for each in sets] == ["a, e, f", "b, d", "c"]
    assert [each.name for each in joined(rapid=EVENT, blitz=EVENT, one=ROUNDS[0])] == [
        "rapid",
        "blitz",
        "one",
    ]


def test_a_files_name_may_give_its_round():
    tables = {f"第{no}轮.csv": text.split("\n", 1)[1] for no, text in enumerate(ROUNDS, 1)}
    (files,) = joined(**tables)
    (reading,) = read_file(files.source, "chess-amateur")
    assert (reading.findings, results(reading.report)) == ([], RESULTS)


def test_a_round_sent_again_with_another_result_is_refused():
    (files,) = joined(a=ROUNDS[0], b=ROUNDS[1], c=ROUNDS[1].replace("0-1", "1-0"))
    (reading,) = read_file(files.source, "draughts-64")
    assert found(reading) == [("doubled-round", "sheet “c”, row 3")]


@pytest.mark.django_db
def test_submit_takes_round_files_as_one_event_beside_a_whole_one(tmp_path):
    whole = other_children(EVENT).replace("周五", "陈五")
    texts = {"r1": ROUNDS[0], "whole": whole, "r2": ROUNDS[1], "r3": ROUNDS[2]}
    paths = [tmp_path / f"{name}.csv" for name in texts]
    for path in paths:
        path.write_text(texts[path.stem], "utf-8")
    facts = "--system chess-amateur --name 春季杯 --start 2025-03-01 --end 2025-03-02 --level city"
    run("submit", *paths, *facts.split(), "--minutes", "60", "--register-new", "--new-sex", "M")
    submissions = Submission.objects.order_by("pk")
    assert [results(each.report) for each in submissions] == [RESULTS, RESULTS]
    assert [[file.name for file in each.originals] for each in submissions] == [
        ["r1.csv", "r2.csv", "r3.csv"],
        ["whole.csv"],
    ]
