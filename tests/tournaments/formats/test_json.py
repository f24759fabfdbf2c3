import json

import msgspec
import pytest
from django.core.management import CommandError, call_command

from tests.tournaments.formats.invented import TYPED, found, invented_swiss, read, report_in
from tournaments.formats.shared.facts import EVENT_LABELS
from tournaments.formats.shared.fields import EVENT_FIELDS, GAME_FIELDS, PLAYER_FIELDS
from tournaments.report import Report, ReportEntrant, ReportGame
from tournaments.validation.contradictions import check_report


@pytest.fixture
def document():
    return json.loads(msgspec.json.encode(invented_swiss()))


def test_every_field_of_a_report_can_be_read():
    assert (
        EVENT_FIELDS.keys()
        == EVENT_LABELS.keys()
        == set(Report.__struct_fields__) - {"players", "games"}
    )
    assert (PLAYER_FIELDS.keys(), GAME_FIELDS.keys()) == (
        set(ReportEntrant.__struct_fields__),
        set(ReportGame.__struct_fields__),
    )


def test_every_fault_has_its_place_and_an_unknown_key_is_a_note(document):
    document |= {"start": "01/03/2025", "level": "galactic", "colour": "red"}
    document["players"][1] |= {"rating": True, "sex": ["M"]}
    document["games"][2]["white"] = 99
    del document["games"][3]["outcome"]
    reading = read(json.dumps(document))
    places = ["start", "level", "players[1].sex", "players[1].rating", "games[3].outcome"]
    assert [where for _, where in found(reading)][:5] == [
        f"the field “{place}”" for place in places
    ]
    assert found(reading)[5][0] == "unknown-player"
    assert found(reading, "note") == [("unknown-field", "the field “colour”")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"name": "a",\n"rounds" 9}', "line 2, column 10"),
        ('{"rounds": 7, "rounds": 9}', "two values"),
        ('{"a":' * 21 + "1" + "}" * 21, "nested"),
        ("[" * 100_000, "nested"),
        ("[]", "one object"),
        ('{"rounds": 1e99999999999999999999}', "too large"),
        (" ", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_report_says_why(content, cause):
    assert cause in str(read(content).findings[0])


def test_a_file_for_another_system_is_an_error(document):
    assert found(read(json.dumps(document), "draughts-64")) == [("other-system", "")]


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (
            lambda report: setattr(report, "end", report.start.replace(day=1, month=1)),
            "dates-reversed",
        ),
        (lambda report: setattr(report, "rounds", 4), "unknown-round"),
        (lambda report: setattr(report, "name", "长" * 201), "out-of-range"),
        (lambda report: setattr(report, "system", "go"), "unknown-system"),
        (lambda report: setattr(report.players[0], "rating", 18000), "out-of-range"),
        (lambda report: setattr(report.players[0], "id", "00002"), "doubled-id"),
        (lambda report: setattr(report.players[0], "name", " "), "no-name"),
        (lambda report: setattr(report.games[0], "outcome", "none"), "no-result"),
        (lambda report: setattr(report.games[0], "black", report.games[0].white), "self-pairing"),
        (lambda report: setattr(report.games[0], "black", report.games[1].black), "two-opponents"),
        (lambda report: report.games.append(report.games[0]), "doubled-game"),
        (lambda report: report.players.append(ReportEntrant(no=1, name="又")), "doubled-number"),
        (lambda report: report.players.extend(report.players * 500), "too-big"),
        (
            lambda report: report.games.extend(
                [ReportGame(white=1, black=2, outcome="draw")] * 200
            ),
            "too-big",
        ),
        (lambda report: report.games.clear(), "no-games"),
    ],
)
def test_a_report_that_contradicts_itself_has_an_error(spoil, code):
    report = invented_swiss()
    assert check_report(report) == []
    spoil(report)
    assert {finding.code for finding in check_report(report)} == {code}


def test_a_pair_may_play_twice_in_a_round_on_64_squares():
    report = invented_swiss(system="draughts-64")
    report.games.append(report.games[0])
    assert check_report(report) == []


def printed(capsys, *words, refused=False):
    if refused:
        with pytest.raises(CommandError):
            call_command("read_report", *words)
    else:
        call_command("read_report", *words)
    return capsys.readouterr().out


def test_what_the_command_prints_reads_back(capsys):
    path = TYPED / "crosstable-gbk.csv"
    assert report_in(printed(capsys, path, "--system", "chess-amateur")) == report_in(
        path.read_bytes()
    )


def test_what_it_prints_for_a_faulty_file_does_not_pass_as_whole(capsys):
    output = printed(capsys, TYPED / "both-players-won.trf", refused=True)
    assert found(read(output)) == [("incomplete-report", "the field “findings”")]


@pytest.mark.parametrize(
    ("words", "code"), [([], "unreadable"), (["--start", "1/2/2025"], "bad-option")]
)
def test_it_prints_json_even_without_a_file(capsys, tmp_path, words, code):
    assert (
        json.loads(printed(capsys, tmp_path / "none", *words, refused=True))["findings"][0]["code"]
        == code
    )


def test_options_supply_what_is_lacking_and_never_override_in_silence(capsys):
    words = ["--level", "市级", "--minutes", "60", "--end", "2025-03-08", "--start", "2025/3/1"]
    report = json.loads(printed(capsys, TYPED / "names-padded-by-character.trf", *words))
    assert (report["level"], report["minutes"], report["end"]) == ("city", 60, "2025-03-08")
    assert [(each["code"], each["where"]) for each in report["findings"]] == [
        ("overridden", "option --end")
    ]


def test_one_of_several_sections_must_be_chosen(capsys, tmp_path):
    table = "No;Name;R1\n1;A;2w1\n2;B;1b0\n"
    path = tmp_path / "two.csv"
    path.write_text(f"甲组\n{table}乙组\n{table}", "utf-8")
    assert "1 甲组; 2 乙组" in printed(capsys, path, refused=True)
    assert [
        json.loads(printed(capsys, path, "--section", each))["name"] for each in ("乙组", "1")
    ] == ["乙组", "甲组"]
