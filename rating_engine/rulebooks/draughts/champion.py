"""Article 5(2)7: who the champion is (D6).

It is settled before approval, which stores the rank with the entrant's other facts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rating_engine.values import WIN, Event, GamePoints, Result, RuleFinding, Scoresheet, Terms
from rating_engine.wording import gettext_noop as _

CHAMPION = "champion"  # The rule of a result that the protection has changed.

TAKEN_FROM_SCORES = _(
    "The report ranks nobody first, so start number %(leaders)s, who alone has the highest score, "
    "is the champion (article 5(2)7)."
)
NOT_STORED = _(
    "Start number %(leaders)s alone has the highest score, but was approved without a rank, and so "
    "loses points (article 5(2)7)."
)
UNDECIDED = _(
    "The report ranks nobody first, and the scores do not settle it: the highest is that of start "
    "numbers %(leaders)s. Give the final places, or no champion is protected (article 5(2)7)."
)
NOT_HIGHEST = _(
    "Start number %(first)s is ranked first, but the highest score is that of %(leaders)s. Check "
    "the places, since they decide who is protected from losing points (article 5(2)7)."
)


def is_protected(terms: Terms) -> bool:
    """Tells whether the event's winner is kept from losing rating."""
    return terms.format != "team" and not terms.champion_unprotected


def highest_scorers(sheet: Scoresheet, two_game_rounds: bool) -> set[int]:
    """Returns who leads the standings, in which byes and forfeits count."""
    totals = Counter(sheet.byes)
    for game in _one_game_a_round(sheet.games) if two_game_rounds else sheet.games:
        totals[game.white] += game.white_halves
        totals[game.black] += game.black_halves
    highest = max(totals.values(), default=0)
    return {no for no, total in totals.items() if total == highest}


def _one_game_a_round(games: Iterable[GamePoints]) -> Iterator[GamePoints]:
    """Gives a pair's round to whoever scored more. A played game outweighs a forfeit (D11)."""
    meetings = defaultdict(list)
    for game in games:
        if game.round:
            meetings[game.round, frozenset((game.white, game.black))].append(game)
        else:
            yield game
    for meeting in meetings.values():
        deciding = [game for game in meeting if game.played] or meeting
        halves: Counter[int] = Counter()
        for game in deciding:
            halves[game.white] += game.white_halves
            halves[game.black] += game.black_halves
        first = deciding[0]
        white = halves[first.white]
        black = halves[first.black]
        yield first.replace(
            white_halves=_round_score(white, black), black_halves=_round_score(black, white)
        )


def _round_score(own: int, other: int) -> int:
    if own > other:
        return WIN
    return 1 if own and own == other else 0


def with_champion(event: Event, sheet: Scoresheet, leaders: set[int]) -> Event:
    """Gives rank 1 to the sole highest scorer of a report that ranks nobody first."""
    if not is_protected(event.terms) or not _scores_decide(sheet, leaders):
        return event
    entrants = [each.replace(rank=1) if each.no in leaders else each for each in event.entrants]
    return event.replace(entrants=entrants)


def _scores_decide(sheet: Scoresheet, leaders: set[int]) -> bool:
    is_unranked = 1 not in sheet.ranks.values() and leaders.isdisjoint(sheet.ranks)
    return is_unranked and len(leaders) == 1


def check_champion(
    event: Event, sheet: Scoresheet, leaders: set[int], results: Sequence[Result]
) -> Iterator[RuleFinding]:
    """Notes a champion who was found by score, and reports a doubt that could change a figure."""
    if not is_protected(event.terms):
        return
    first = {entrant.no for entrant in event.entrants if entrant.rank == 1}
    losing = {result.no for result in results if (result.change or 0) < 0}
    protected = {result.no for result in results if result.rule == CHAMPION}
    values = {"first": _listed(first - leaders), "leaders": _listed(leaders)}
    if _scores_decide(sheet, leaders):
        if first:
            yield RuleFinding("note", "champion-by-score", TAKEN_FROM_SCORES, values)
        elif leaders & losing:
            yield RuleFinding("breach", "champion-not-ranked", NOT_STORED, values)
    elif not first:
        if leaders & losing:
            yield RuleFinding("breach", "champion-undecided", UNDECIDED, values)
    elif first - leaders and (protected - leaders or leaders & losing):
        yield RuleFinding("breach", "champion-not-highest", NOT_HIGHEST, values)


def _listed(numbers: set[int]) -> str:
    return ", ".join(str(no) for no in sorted(numbers))
