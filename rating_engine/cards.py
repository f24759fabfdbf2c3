"""From an event's games to each player's own card, and the sums that every rulebook takes of one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter

from rating_engine.tables import dp, percentage, rounded
from rating_engine.values import FORFEIT, Counted, Event, Factor, Game, Terms, Uncounted

UNRATED_OPPONENT = "unrated-opponent"
NEW_PLAYER_GAMES = 30
Ratings = Mapping[int, int | None]  # By start number, as are the next two.
Cards = dict[int, list[Counted]]
Leftovers = dict[int, list[Uncounted]]


def in_order(games: Iterable[Game]) -> list[Game]:
    """G10: by round, or in a grid by the opponent's number; ties stay in file order."""
    ordered = sorted(games, key=itemgetter(0))
    if ordered and not ordered[0].round:
        ordered.sort(key=lambda game: (game.round, [] if game.round else sorted(game[1:3])))
    return ordered


def deal(games: Iterable[Game], ratings: Ratings) -> tuple[Cards, Leftovers]:
    """Every entrant's played games (G4) against opponents who have a rating; and the others, of those with any."""
    cards: Cards = {no: [] for no in ratings}
    others: Leftovers = defaultdict(list)
    for number, white, black, halves, excluded in games:
        whites, blacks = ratings[white], ratings[black]
        if excluded or blacks is None:
            others[white].append((number, black, halves, excluded or UNRATED_OPPONENT))
        else:
            cards[white].append((number, black, halves, blacks))
        if excluded or whites is None:
            others[black].append((number, white, 2 - halves, excluded or UNRATED_OPPONENT))
        else:
            cards[black].append((number, white, 2 - halves, whites))
    return cards, others


def any_played(others: Iterable[Uncounted]) -> bool:
    return any(line[3] != FORFEIT for line in others)


def who_played(event: Event) -> set[int]:
    """G4, by start number."""
    return {
        no for game in event.games if game.excluded != FORFEIT for no in (game.white, game.black)
    }


def head_count(event: Event) -> int:
    return len(who_played(event))


def cycles(terms: Terms, games: Iterable[Game]) -> int:
    """How often every pair met in a complete round robin (G12); 0 for any other event."""
    if terms.format != "round-robin" or terms.stages > 1:
        return 0
    meetings = Counter(
        [
            (one, two) if one < two else (two, one)
            for _, one, two, _, excluded in games
            if not excluded
        ]
    )
    players, counts = len(set().union(*meetings)), set(meetings.values())
    return counts.pop() if len(counts) == 1 and len(meetings) == players * (players - 1) // 2 else 0


def score_and_average(card: Sequence[Counted]) -> tuple[int, int]:
    """His halves, and his opponents' average: once per game, and rounded (G3)."""
    score = total = 0
    for _, _, halves, rating in card:
        score += halves
        total += rating
    return score, rounded(total, len(card))


def factors_by_games(card: Sequence[Counted], score: int, games_behind: int) -> tuple[Factor, ...]:
    """K is 25 for a player's first 30 games and 15 after, set game by game (G10)."""
    early = NEW_PLAYER_GAMES - games_behind
    if early <= 0:
        return ((15, len(card), score, "after-30"),)
    if early >= len(card):
        return ((25, len(card), score, "first-30"),)
    early_score = sum([line[2] for line in card[:early]])
    return (25, early, early_score, "first-30"), (
        15,
        len(card) - early,
        score - early_score,
        "after-30",
    )


def change_from(factors: Sequence[Factor], expectancy: int, points_for_win: int) -> int:
    """ΔR = Σ K × (W − We)."""
    change = 0
    for k, games, halves, _ in factors:
        change += k * (50 * halves - games * expectancy)
    return change * points_for_win


def performance(
    base: int, games: int, halves: int, share: tuple[int, int] = (1, 1)
) -> tuple[int, int | None, int | None]:
    """A first rating (D7, L2): 12.5 for each half above 50%; or below it `share` of dp, returned with p and dp."""
    if halves >= games:
        return rounded(2 * base + 25 * (halves - games), 2), None, None
    percent = percentage(halves, games)
    step = dp(percent)
    return rounded(base * share[1] + step * share[0], share[1]), percent, step
