from datetime import date

from tests.tournaments.formats.invented import found, results
from tournaments.formats.stage_roster import SOMEONE_ELSE
from tournaments.formats.stages import join_stages
from tournaments.report import Report, ReportEntrant, ReportGame

BOTH_RETURN = {(2, 1): 1, (2, 2): 2}


def stage(day, *names, ids=(None, None), **facts):
    """The first-named beats the second."""
    players = [
        ReportEntrant(no=no, name=name, rank=no, id=ids[no - 1]) for no, name in enumerate(names, 1)
    ]
    games = [ReportGame(round=1, white=1, black=2, outcome="white")]
    return Report(
        start=date(2025, 3, day),
        end=date(2025, 3, day),
        rounds=1,
        players=players,
        games=games,
        **facts,
    )


def test_groups_share_their_rounds_and_the_final_follows_and_decides():
    reading = join_stages(
        [stage(1, "安", "白", name="杯"), stage(1, "蔡", "杜"), stage(2, "蔡", "安", name="决赛")],
        {(3, 1): 3, (3, 2): 1},
    )
    report = reading.report
    assert (found(reading, "note"), results(report)) == (
        [("joined-by-name", "")],
        ["1:1>2", "1:3>4", "2:3>1"],
    )
    assert [(each.name, each.rank) for each in report.players] == [
        ("安", 2),
        ("白", 3),
        ("蔡", 1),
        ("杜", 3),
    ]
    assert (report.name, report.rounds, report.stages, report.end) == ("杯", 2, 3, date(2025, 3, 2))


def test_a_play_off_for_third_place_makes_no_champion():
    main = stage(1, "安", "白")
    main.players += [
        ReportEntrant(no=3, name="蔡", rank=3),
        ReportEntrant(no=4, name="杜", rank=3),
        ReportEntrant(no=5, name="鄂"),
    ]
    joined = join_stages([main, stage(2, "杜", "蔡")], {(2, 1): 4, (2, 2): 3})
    assert [each.rank for each in joined.report.players] == [
        1,
        2,
        4,
        3,
        None,
    ]


def test_namesakes_are_joined_by_number_and_never_by_name():
    assert found(join_stages([stage(1, "王伟", "王伟"), stage(2, "王伟", "安")])) == [
        ("unclear-player", "stage 2, player 1")
    ]
    numbered = join_stages(
        [stage(1, "王伟", "王伟", ids=("A", "B")), stage(2, "王伟", "王伟", ids=("B", "C"))]
    )
    assert (numbered.findings, results(numbered.report)) == ([], ["1:1>2", "2:2>3"])


def test_a_mistyped_number_gives_nobody_another_players_games():
    heats = stage(1, "王伟", "李娜", ids=("A", "B"))
    assert found(join_stages([heats, stage(2, "赵四", "李娜", ids=("A", "B"))])) == [
        ("unclear-player", "stage 2, player 1"),
        ("doubled-id", "player 3"),
    ]
    assert join_stages([heats, stage(2, "Wang, Wei", "李娜", ids=("A", "B"))]).findings == []


def test_stages_of_two_systems_cannot_be_joined():
    stages = [
        stage(1, "安", "白", system="draughts-64"),
        stage(2, "安", "白", system="draughts-100"),
    ]
    assert found(join_stages(stages, BOTH_RETURN)) == [("other-system", "")]


def test_the_quickest_time_control_stands():
    reading = join_stages(
        [stage(1, "安", "白", minutes=60), stage(2, "安", "白", minutes=10, increment=5)],
        BOTH_RETURN,
    )
    assert (reading.report.minutes, found(reading, "note")) == (
        10,
        [("time-differs", ""), ("joined-by-name", "")],
    )


def test_a_name_alone_joins_nobody_until_it_is_answered():
    stages = [stage(1, "王伟", "安"), stage(2, "王伟", "白")]
    assert found(join_stages(stages)) == [("unclear-player", "stage 2, player 1")]
    same = join_stages(stages, {(2, 1): 1})
    assert (found(same), results(same.report)) == ([], ["1:1>2", "2:1>3"])
    namesakes = join_stages(stages, {(2, 1): SOMEONE_ELSE})
    assert (found(namesakes), results(namesakes.report)) == ([], ["1:1>2", "1:3>4"])


def test_an_answer_cannot_name_a_stranger_or_one_player_twice():
    stages = [stage(1, "王伟", "安"), stage(2, "王伟", "王伟")]
    stranger = join_stages(stages, {(2, 1): 2, (2, 2): SOMEONE_ELSE})
    assert found(stranger) == [("unclear-player", "stage 2, player 1")]
    twice = join_stages(stages, {(2, 1): 1, (2, 2): 1})
    assert found(twice) == [("unclear-player", "stage 2, player 2")]


def test_nobody_is_asked_about_a_player_whom_a_number_settles():
    heats = stage(1, "王伟", "安", ids=("A", None))
    joined = join_stages([heats, stage(2, "王伟", "王伟", ids=(None, "A"))])
    assert (joined.findings, results(joined.report)) == ([], ["1:1>2", "2:3>1"])


def test_stages_that_share_no_player_are_noted():
    joined = join_stages([stage(1, "安", "白"), stage(1, "蔡", "杜")])
    assert found(joined, "note") == [("separate-stages", "")]
