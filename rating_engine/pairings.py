"""Checks that an event which is declared a round robin was paired as one (G12)."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, islice

from rating_engine.cards import pair_of, round_robin_cycles, who_played
from rating_engine.values import Event, RuleFinding
from rating_engine.wording import gettext_noop as _

PAIRS_SHOWN = 12


def check_round_robin(event: Event, two_game_rounds: bool) -> Iterator[RuleFinding]:
    """Names the pairs who met more or less often than the others. A forfeit is a meeting."""
    terms = event.terms
    if terms.format != "round-robin" or terms.stages > 1:
        return
    if not two_game_rounds and round_robin_cycles(terms, event.games):
        return  # Whatever its forfeits, the played games are complete.
    players = who_played(event)
    meetings = _count_meetings(event, players, two_game_rounds)
    if not meetings:
        return
    frequencies = Counter(meetings.values())
    usual = max(sorted(frequencies), key=frequencies.__getitem__)
    uneven = sorted(pair for pair, count in meetings.items() if count != usual)
    never_met = (pair for pair in combinations(sorted(players), 2) if pair not in meetings)
    pairs = list(islice(chain(uneven, never_met), PAIRS_SHOWN + 1))
    if not pairs:
        return
    labels = [f"{low}–{high} ×{meetings[low, high]}" for low, high in pairs[:PAIRS_SHOWN]]
    if len(pairs) > PAIRS_SHOWN:
        labels.append("…")
    template = _(
        "In this round robin each pair should meet equally often (×%(usual)s), but these start "
        "numbers do not: %(pairs)s. Fix the pairings or the format. An incomplete round robin is "
        "rated as a Swiss."
    )
    values: dict[str, int | str] = {"usual": usual, "pairs": ", ".join(labels)}
    yield RuleFinding("breach", "round-robin-pairs", template, values)


def _count_meetings(
    event: Event, players: set[int], two_game_rounds: bool
) -> Counter[tuple[int, int]]:
    meetings: Counter[tuple[int, int]] = Counter()
    seen = set()
    for game in event.games:
        pair = pair_of(game)
        is_second_game = two_game_rounds and game.round and (game.round, pair) in seen
        if players.issuperset(pair) and not is_second_game:
            meetings[pair] += 1
        seen.add((game.round, pair))
    return meetings
