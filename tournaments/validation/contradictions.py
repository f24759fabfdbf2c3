"""The errors of a report that contradicts itself or passes a limit (rules G13).

They are the same however the report was made. A missing fact is not one of them.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from common.findings import NOWHERE, Finding, Text, text
from rating_engine import RULEBOOKS
from tournaments.report import Report, ReportEntrant, ReportGame

MAX_PLAYERS = 5_000
MAX_ROUNDS = 100
MAX_GAMES = 60_000
# Without rounds, nothing else would bound the width of a crosstable.
MAX_GAMES_A_PLAYER = 2 * MAX_ROUNDS
MAX_TABLES = 200  # In one file.
MAX_TEXT = 200
FIRST_DAY = date(1900, 1, 1)
LAST_DAY = date(2099, 12, 31)

# The lowest and highest value of each field.
_EVENT_RANGES: Mapping[str, tuple[object, object]] = {
    "start": (FIRST_DAY, LAST_DAY),
    "end": (FIRST_DAY, LAST_DAY),
    "rounds": (1, MAX_ROUNDS),
    "minutes": (0, 1440),
    "increment": (0, 600),
    "stages": (1, 20),
    "cm": (1, 3000),
    "entry_fees": (0, 100_000_000),
}
_PLAYER_RANGES: Mapping[str, tuple[object, object]] = {
    "no": (1, 999_999),
    "rank": (1, 999_999),
    "rating": (1, 4000),
    "fmjd": (1, 4000),
    "games": (0, 30_000),
}
_PLAYER_LENGTHS = {"name": 100, "id": 40, "title": 20, "fide_id": 20, "fmjd_id": 20}


def error(code: str, message: Text, where: Text = NOWHERE) -> Finding:
    return Finding("error", code, message, where)


def note(code: str, message: Text, where: Text = NOWHERE) -> Finding:
    return Finding("note", code, message, where)


def too_big() -> Text:
    return text(
        "An event may have at most %(players)s players, %(rounds)s rounds and %(games)s games.",
        players=MAX_PLAYERS,
        rounds=MAX_ROUNDS,
        games=MAX_GAMES,
    )


def too_many_tables() -> Text:
    return text("The file holds more than %(limit)s tables. Split it.", limit=MAX_TABLES)


def check_report(report: Report) -> list[Finding]:
    """Returns the errors that can be found from the report alone."""
    if len(report.players) > MAX_PLAYERS or len(report.games) > MAX_GAMES:
        return [error("too-big", too_big())]
    return [
        *_check_event(report),
        *_check_players(report),
        *_check_games(report),
        *_check_rounds(report),
    ]


def _check_event(report: Report) -> Iterator[Finding]:
    if report.system is not None and report.system not in RULEBOOKS:
        known = ", ".join(RULEBOOKS)
        message = text(
            "“%(value)s” is not one of: %(choices)s.", value=report.system[:40], choices=known
        )
        yield error("unknown-system", message, text("the field “%(field)s”", field="system"))
    for field, message in _field_problems(report, _EVENT_RANGES, max_lengths={}).items():
        yield error("out-of-range", message, text("the field “%(field)s”", field=field))
    yield from check_dates(report)
    if not report.games:
        message = text("There are no games. An event is rated from the result of each game.")
        yield error("no-games", message)


def check_dates(report: Report, where: Text = NOWHERE) -> Iterator[Finding]:
    """Checks the order of the first and last day. `where` is the last day's place in a file."""
    if report.start and report.end and report.end < report.start:
        message = text(
            "The last day, %(end)s, is before the first, %(start)s.",
            start=report.start,
            end=report.end,
        )
        yield error("dates-reversed", message, where)


def _field_problems(
    record: Report | ReportEntrant, ranges: Mapping[str, tuple], max_lengths: Mapping[str, int]
) -> dict[str, Text]:
    """Returns a message for each field that is too long or out of range."""
    problems = {}
    for field in record.__struct_fields__:
        value = getattr(record, field)
        if isinstance(value, str):
            limit = max_lengths.get(field, MAX_TEXT)
            if len(value) > limit:
                problems[field] = text(
                    "This is longer than %(limit)s characters. Shorten it.", limit=limit
                )
        elif value is not None and field in ranges:
            low, high = ranges[field]
            if not low <= value <= high:
                problems[field] = text(
                    "%(value)s is not between %(low)s and %(high)s.",
                    value=value,
                    low=low,
                    high=high,
                )
    return problems


def _check_players(report: Report) -> Iterator[Finding]:
    for no, count in Counter(entrant.no for entrant in report.players).items():
        if count > 1:
            message = text(
                "Several players have the start number %(no)s. Give each a different one.", no=no
            )
            yield error("doubled-number", message)
    first_with_id: dict[str, int] = {}
    for entrant in report.players:
        if not entrant.name.strip():
            yield error("no-name", text("The name is missing."), _player_label(entrant.no))
        for field, message in _field_problems(entrant, _PLAYER_RANGES, _PLAYER_LENGTHS).items():
            where = text("player %(no)s, “%(field)s”", no=entrant.no, field=field)
            yield error("out-of-range", message, where)
        if entrant.id:
            first_no = first_with_id.setdefault(entrant.id, entrant.no)
            if first_no != entrant.no:
                message = text(
                    "Player %(no)s has the same register number, %(id)s. Fix one.",
                    no=first_no,
                    id=entrant.id,
                )
                yield error("doubled-id", message, _player_label(entrant.no))


def _check_games(report: Report) -> Iterator[Finding]:
    game_counts = Counter(no for game in report.games for no in (game.white, game.black))
    for no, count in game_counts.items():
        if count > MAX_GAMES_A_PLAYER:
            message = text(
                "A player may have at most %(limit)s games in an event.", limit=MAX_GAMES_A_PLAYER
            )
            yield error("too-big", message, _player_label(no))
    start_numbers = {entrant.no for entrant in report.players}
    last_round = report.rounds or MAX_ROUNDS
    for game in report.games:
        for no in sorted({game.white, game.black} - start_numbers):
            message = text("No player has the start number %(no)s.", no=no)
            yield error("unknown-player", message, _game_label(game))
        if game.white == game.black:
            message = text("A player cannot be their own opponent. Fix the pairing.")
            yield error("self-pairing", message, _game_label(game))
        if game.round is not None and not 1 <= game.round <= last_round:
            message = text(
                "The round must be from 1 to %(last)s. Fix it, or the number of rounds.",
                last=last_round,
            )
            yield error("unknown-round", message, _game_label(game))
        if game.played and game.outcome == "none":
            message = text(
                "A played game needs a result. Give one, or mark the game as not played."
            )
            yield error("no-result", message, _game_label(game))


def _check_rounds(report: Report) -> Iterator[Finding]:
    """Checks that a player has one opponent a round.

    A pair may play twice in it: with colours reversed, or where two-game rounds are usual.
    """
    rulebook = RULEBOOKS.get(report.system or "")
    twice_is_usual = report.format == "team" or rulebook is None or rulebook.has_two_game_rounds
    first_opponents: dict[tuple[int, int], int] = {}  # By round and start number.
    times_paired: Counter[tuple[int, int, int]] = Counter()  # By round, White and Black.
    for game in report.games:
        if game.round is None or game.white == game.black:
            continue
        for no, opponent in ((game.white, game.black), (game.black, game.white)):
            first_opponent = first_opponents.setdefault((game.round, no), opponent)
            if first_opponent != opponent:
                message = text(
                    "Player %(no)s also meets %(other)s in this round. Fix one game.",
                    no=no,
                    other=first_opponent,
                )
                yield error("two-opponents", message, _game_label(game))
        times_paired[game.round, game.white, game.black] += 1
        same_colours = times_paired[game.round, game.white, game.black]
        reversed_colours = times_paired[game.round, game.black, game.white]
        if same_colours + reversed_colours > 2 or (same_colours > 1 and not twice_is_usual):
            message = text("This game is given more than once. Remove the copy.")
            yield error("doubled-game", message, _game_label(game))


def _player_label(no: int) -> Text:
    return text("player %(no)s", no=no)


def _game_label(game: ReportGame) -> Text:
    pair = text("game %(white)s–%(black)s", white=game.white, black=game.black)
    if game.round is None:
        return pair
    return text("round %(round)s, %(game)s", round=game.round, game=pair)
