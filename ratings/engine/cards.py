"""From an event's games to each player's own card, and the sums that every rulebook takes of one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter

from ratings.engine.tables import dp, percentage, rounded
from ratings.engine.values import FORFEIT, Counted, Event, Factor, Game, Terms, Uncounted

UNRATED_OPPONENT = "unrated-opponent"
NEW_PLAYER_GAMES = 30
Cards = defaultdict[int, list[Counted]]
Leftovers = defaultdict[int, list[Uncounted]]


def set_aside(game: Game, reason: str, uncounted: Leftovers) -> None:
    uncounted[game.white].append((game.round, game.black, game.halves, reason))
    uncounted[game.black].append((game.round, game.white, 2 - game.halves, reason))


def games_to_rate(event: Event) -> tuple[list[Game], Leftovers]:
    """Played games (G4) in round order, or in a grid by opponent's number (G10); and each player's other games."""
    uncounted: Leftovers = defaultdict(list)
    games = [game for game in event.games if not game[4]]
    if len(games) < len(event.games):
        for game in filter(itemgetter(4), event.games):
            set_aside(game, game.excluded, uncounted)
    games.sort(key=itemgetter(0))
    if games and not games[0].round:
        games.sort(key=lambda game: (game.round, ()) if game.round else (0, tuple(sorted(game[1:3]))))
    return games, uncounted


def deal(games: Sequence[Game], ratings: Mapping[int, int | None], uncounted: Leftovers) -> Cards:
    """Each player's games against opponents who have a rating. His others join `uncounted`."""
    cards: Cards = defaultdict(list)
    for number, white, black, halves, _ in games:
        if (rating := ratings[black]) is None:
            uncounted[white].append((number, black, halves, UNRATED_OPPONENT))
        else:
            cards[white].append((number, black, halves, rating))
        if (rating := ratings[white]) is None:
            uncounted[black].append((number, white, 2 - halves, UNRATED_OPPONENT))
        else:
            cards[black].append((number, white, 2 - halves, rating))
    return cards


def has_played(card: Sequence[Counted], others: Sequence[Uncounted]) -> bool:
    return bool(card) or any(line[3] != FORFEIT for line in others)


def players_in(games: Sequence[Game]) -> set[int]:
    return {*map(itemgetter(1), games), *map(itemgetter(2), games)}


def head_count(event: Event) -> int:
    return len(players_in([game for game in event.games if game.excluded != FORFEIT]))


def cycles(terms: Terms, games: Sequence[Game]) -> int:
    """How often every pair met in a complete round robin (G12); 0 for any other event."""
    if terms.format != "round-robin" or terms.stages > 1 or not games:
        return 0
    meetings = Counter((white, black) if white < black else (black, white) for _, white, black, _, _ in games)
    players = len(players_in(games))
    counts = set(meetings.values())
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
    early_score = sum(line[2] for line in card[:early])
    return (25, early, early_score, "first-30"), (15, len(card) - early, score - early_score, "after-30")


def change_from(factors: Sequence[Factor], expectancy: int, points_for_win: int) -> int:
    """ΔR = Σ K × (W − We)."""
    change = 0
    for k, games, halves, _ in factors:
        change += k * (50 * halves - games * expectancy)
    return change * points_for_win


def performance(base: int, games: int, halves: int, share: tuple[int, int] = (1, 1)) -> tuple[int, int | None]:
    """A first rating (D7, L2): 12.5 for each half above 50%; or below it `share` of dp, with the p looked up."""
    if halves >= games:
        return rounded(2 * base + 25 * (halves - games), 2), None
    percent = percentage(halves, games)
    return rounded(base * share[1] + dp(percent) * share[0], share[1]), percent
