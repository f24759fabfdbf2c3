"""The errors of a report that contradicts itself (rules G13), however it was made. A missing fact is not one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from common.findings import NOWHERE, Finding, Text, text
from rating_engine import RULEBOOKS
from tournaments.report import Report, ReportEntrant, ReportGame

MAX_PLAYERS = 5_000
MAX_ROUNDS = 100
MAX_GAMES = 60_000
MAX_GAMES_A_PLAYER = (
    2 * MAX_ROUNDS
)  # Without rounds, nothing else would bound the width of a crosstable.
MAX_TABLES = 200  # In one file.
MAX_TEXT = 200
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2099, 12, 31)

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
    for field, message in _faulty_fields(report, _EVENT_RANGES, {}):
        yield error("out-of-range", message, text("the field “%(field)s”", field=field))
    if report.start and report.end and report.end < report.start:
        message = text(
            "The last day, %(end)s, is before the first, %(start)s.",
            start=report.start,
            end=report.end,
        )
        yield error("dates-reversed", message)
    if not report.games:
        yield error(
            "no-games", text("There are no games. An event is rated from the result of each game.")
        )


def _faulty_fields(
    record: Report | ReportEntrant, ranges: Mapping[str, tuple], lengths: Mapping[str, int]
) -> Iterator[tuple[str, Text]]:
    for field in record.__struct_fields__:
        value = getattr(record, field)
        if isinstance(value, str):
            if len(value) > (limit := lengths.get(field, MAX_TEXT)):
                yield (
                    field,
                    text("This is longer than %(limit)s characters. Shorten it.", limit=limit),
                )
        elif value is not None and field in ranges:
            low, high = ranges[field]
            if not low <= value <= high:
                yield (
                    field,
                    text(
                        "%(value)s is not between %(low)s and %(high)s.",
                        value=value,
                        low=low,
                        high=high,
                    ),
                )


def _check_players(report: Report) -> Iterator[Finding]:
    for no, count in Counter(player.no for player in report.players).items():
        if count > 1:
            yield error(
                "doubled-number",
                text("Several players have the start number %(no)s. Give each his own.", no=no),
            )
    holders: dict[str, int] = {}
    for player in report.players:
        if not player.name.strip():
            yield error(
                "no-name", text("The name is missing."), text("player %(no)s", no=player.no)
            )
        for field, message in _faulty_fields(player, _PLAYER_RANGES, _PLAYER_LENGTHS):
            yield error(
                "out-of-range",
                message,
                text("player %(no)s, “%(field)s”", no=player.no, field=field),
            )
        if player.id and (first := holders.setdefault(player.id, player.no)) != player.no:
            message = text(
                "Player %(no)s has the same register number, %(id)s. Mend one.",
                no=first,
                id=player.id,
            )
            yield error("doubled-id", message, text("player %(no)s", no=player.no))


def _place_of(game: ReportGame) -> Text:
    pair = text("game %(white)s–%(black)s", white=game.white, black=game.black)
    return (
        pair
        if game.round is None
        else text("round %(round)s, %(game)s", round=game.round, game=pair)
    )


def _check_games(report: Report) -> Iterator[Finding]:
    numbers = {player.no for player in report.players}
    for no, count in Counter(
        no for game in report.games for no in (game.white, game.black)
    ).items():
        if count > MAX_GAMES_A_PLAYER:
            message = text(
                "A player may have at most %(limit)s games in an event.", limit=MAX_GAMES_A_PLAYER
            )
            yield error("too-big", message, text("player %(no)s", no=no))
    last = report.rounds or MAX_ROUNDS
    for game in report.games:
        for no in sorted({game.white, game.black} - numbers):
            yield error(
                "unknown-player",
                text("No player has the start number %(no)s.", no=no),
                _place_of(game),
            )
        if game.white == game.black:
            yield error(
                "self-pairing",
                text("A player cannot meet himself. Mend the opponent."),
                _place_of(game),
            )
        if game.round is not None and not 1 <= game.round <= last:
            message = text(
                "The round must be from 1 to %(last)s. Mend it, or the number of rounds.", last=last
            )
            yield error("unknown-round", message, _place_of(game))
        if game.played and game.outcome == "none":
            message = text(
                "A played game needs a result. Give one, or mark the game as not played."
            )
            yield error("no-result", message, _place_of(game))


def _check_rounds(report: Report) -> Iterator[Finding]:
    """One opponent a round. A pair may play twice in it with colours reversed, or where two-game rounds are usual."""
    rulebook = RULEBOOKS.get(report.system or "")
    twice_is_usual = report.format == "team" or rulebook is None or rulebook.two_game_rounds
    opponents: dict[tuple[int, int], int] = {}
    pairings: Counter[tuple[int, int, int]] = Counter()
    for game in report.games:
        if game.round is None or game.white == game.black:
            continue
        for no, opponent in ((game.white, game.black), (game.black, game.white)):
            if (other := opponents.setdefault((game.round, no), opponent)) != opponent:
                message = text(
                    "Player %(no)s also meets %(other)s in this round. Mend one game.",
                    no=no,
                    other=other,
                )
                yield error("two-opponents", message, _place_of(game))
        same = pairings[game.round, game.white, game.black] = (
            pairings[game.round, game.white, game.black] + 1
        )
        if same + pairings[game.round, game.black, game.white] > 2 or (
            same > 1 and not twice_is_usual
        ):
            yield error(
                "doubled-game",
                text("This game is given more than once. Remove the copy."),
                _place_of(game),
            )
