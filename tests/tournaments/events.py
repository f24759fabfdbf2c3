"""Small invented events, and the steps that take them through the office."""

import itertools
from datetime import date

import msgspec

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import register_players
from tests.conftest import authority_at
from tournaments.entrants.identifying import enter_newcomers
from tournaments.models import Section
from tournaments.report import Reading, Report, ReportEntrant, ReportGame
from tournaments.submissions.drafts import start_draft
from tournaments.submissions.submitting import submit

NAMES = ("赵一鸣", "钱双双", "孙三立", "李四光", "周五常", "吴六奇", "郑七巧", "冯八方")
OUTCOMES = ("white", "draw", "black")


def register(*names, sex="M", birth="1990", first=1, **facts):
    """They are numbered P1, P2 and so on."""
    home = authority_at("广东")
    players = [
        Player(number=f"P{no}", name=name, sex=sex, birth=birth, home=home, **facts)
        for no, name in enumerate(names, first)
    ]
    return register_players(COMMAND_LINE, players)


def numbered(count=4):
    return [
        ReportEntrant(no=no, id=f"P{no}", name=name) for no, name in enumerate(NAMES[:count], 1)
    ]


def by_name(*names, **facts):
    return [ReportEntrant(no=no, name=name, **facts) for no, name in enumerate(names, 1)]


def round_robin(numbers):
    """By the circle method, with results that follow from the numbers."""
    circle = [*numbers, None] if len(numbers) % 2 else list(numbers)
    for round_ in range(1, len(circle)):
        for white, black in itertools.islice(
            zip(circle, reversed(circle), strict=True), len(circle) // 2
        ):
            if white and black:
                yield ReportGame(
                    round=round_,
                    white=white,
                    black=black,
                    outcome=OUTCOMES[(white * black + round_) % 3],
                )
        circle.insert(1, circle.pop())


def report_of(players, **facts):
    usual = {
        "system": "chess-amateur",
        "name": "春季杯",
        "start": date(2025, 3, 1),
        "end": date(2025, 3, 2),
        "format": "round-robin",
        "level": "province",
        "minutes": 60,
        "games": list(round_robin([entrant.no for entrant in players])),
    }
    return Report(players=players, **usual | facts)


def renumbered(report):
    """The event as another program might list it: renumbered, reversed and without colours."""
    turn = len(report.players) + 1
    players = [
        msgspec.structs.replace(each, no=turn - each.no) for each in reversed(report.players)
    ]
    games = [
        ReportGame(
            white=turn - game.black,
            black=turn - game.white,
            outcome=OUTCOMES[2 - OUTCOMES.index(game.outcome)],
        )
        for game in reversed(report.games)
    ]
    return msgspec.structs.replace(report, players=players, games=games)


def with_first_result_changed(report):
    first = report.games[0]
    changed = msgspec.structs.replace(first, outcome=OUTCOMES[OUTCOMES.index(first.outcome) - 1])
    return msgspec.structs.replace(report, games=[changed, *report.games[1:]])


def drafted(actor, report, files=()):
    return start_draft(actor, Reading(report), files)


def submitted(actor, report, files=()):
    draft = drafted(actor, report, files)
    enter_newcomers(actor, draft)
    submit(actor, draft)
    return draft


def stored(submission):
    return Section.objects.get(pk=submission.section_id)


def mark(submission, state):
    Section.objects.filter(pk=submission.section_id).update(state=state)


def codes(findings):
    return [finding.code for finding in findings]
