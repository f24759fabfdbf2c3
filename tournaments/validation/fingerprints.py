"""What stays the same about an event's games in any file: who met whom, and the result.

Start numbers, the order of rows, colours and rounds all vary from one layout to another, so none of them is used.
"""

import hashlib
import zlib
from collections import Counter
from collections.abc import Mapping

from tournaments.report import HALVES, Report

SAMPLE_SIZE = 20


def plain_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def encounters(report: Report, labels: Mapping[int, str]) -> Counter[str]:
    """The played games, with each entrant under his label in place of his start number."""
    keys = []
    for game in report.games:
        if game.played:
            white, black = labels.get(game.white, ""), labels.get(game.black, "")
            whites, blacks = HALVES[game.outcome]
            keys.append(min(f"{white}|{black}|{whites}", f"{black}|{white}|{blacks}"))
    return Counter(keys)


def games_of_shared_pairs(one: Counter[str], other: Counter[str]) -> int:
    """How many games one event has between players who also met in the other."""
    pairs = {game.rpartition("|")[0] for game in other}
    return sum(count for game, count in one.items() if game.rpartition("|")[0] in pairs)


def digest_of(report: Report) -> str:
    """It breaks ties in the order of events (rules G7), so it depends on nothing but the report."""
    names = {entrant.no: plain_name(entrant.name) for entrant in report.players}
    return hashlib.sha256(
        "\n".join(sorted(encounters(report, names).elements())).encode()
    ).hexdigest()


def hashes_of(games: Counter[str]) -> set[str]:
    return {f"{zlib.crc32(game.encode()):08x}" for game in games}


def sample_of(games: Counter[str]) -> str:
    """A few games picked by their hashes: enough to tell that two events share games without reading both."""
    return " ".join(sorted(hashes_of(games))[:SAMPLE_SIZE])
