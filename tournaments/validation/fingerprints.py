"""What stays the same about an event's games in any file: who met whom, and the result.

Start numbers, the order of rows, colours and rounds vary between layouts, so none of them is used.
"""

import hashlib
import zlib
from collections import Counter
from collections.abc import Mapping

from tournaments.report import HALF_POINTS, Report

SAMPLE_SIZE = 20


def plain_name(name: str) -> str:
    """Returns the name without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def game_keys(report: Report, labels: Mapping[int, str]) -> Counter[str]:
    """Counts the played games under keys of the form `label|label|half points`.

    `labels` is by start number. A game has the same key whoever had White.
    """
    keys: Counter[str] = Counter()
    for game in report.games:
        if game.played:
            white = labels.get(game.white, "")
            black = labels.get(game.black, "")
            white_halves, black_halves = HALF_POINTS[game.outcome]
            key = min(f"{white}|{black}|{white_halves}", f"{black}|{white}|{black_halves}")
            keys[key] += 1
    return keys


def games_of_shared_pairs(one: Counter[str], other: Counter[str]) -> int:
    """Returns how many games one event has between players who also met in the other."""
    other_pairs = {_pair_of(key) for key in other}
    return sum(count for key, count in one.items() if _pair_of(key) in other_pairs)


def digest_of(report: Report) -> str:
    """Returns a hash of the played games.

    It breaks ties in the order of events (rules G7), so it depends on nothing but the report.
    """
    names = {entrant.no: plain_name(entrant.name) for entrant in report.players}
    keys = sorted(game_keys(report, names).elements())
    return hashlib.sha256("\n".join(keys).encode()).hexdigest()


def hashes_of(games: Counter[str]) -> set[str]:
    return {f"{zlib.crc32(key.encode()):08x}" for key in games}


def sample_of(games: Counter[str]) -> str:
    """Returns the lowest few hashes: enough to see that events share games without reading both."""
    return " ".join(sorted(hashes_of(games))[:SAMPLE_SIZE])


def _pair_of(key: str) -> str:
    pair, _halves = key.rsplit("|", 1)
    return pair
