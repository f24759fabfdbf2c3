"""中国国际跳棋协会棋手等级分制度实施办法: international draughts, on 100 and on 64 squares."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from ratings.engine.cards import (
    Cards,
    Leftovers,
    change_from,
    cycles,
    deal,
    factors_by_games,
    games_to_rate,
    has_played,
    performance,
    players_in,
    score_and_average,
    set_aside,
)
from ratings.engine.dates import years_before
from ratings.engine.rulebook import Rulebook, Verdict, check_rounds, check_time, gettext_noop, resumed
from ratings.engine.rulebooks.draughts.clauses import ARTICLES, REASONS
from ratings.engine.tables import dp, pd, percentage, rounded
from ratings.engine.values import (
    ACTIVE,
    INACTIVE,
    REMOVED,
    Entrant,
    Event,
    Field,
    Game,
    Holdings,
    Memory,
    Paperwork,
    Performance,
    Pooled,
    Rated,
    Remark,
    Result,
    Standing,
    Standings,
    Start,
    Terms,
)

# Men's, then women's.
FLOOR = BASE = (2000, 1800)  # 2(3), 5(2)6
MAY_GO_INACTIVE = (2300, 2100)  # 2(2)
LOW_K_ABOVE = (2400, 2200)  # 5(2)2
LOW_K = 10
RATED_OPPONENTS, FIRST_GAMES, POOL_YEARS = 3, 9, 2  # 2(5)

Ratings = Mapping[int, int | None]


def join_double_games(games: Sequence[Game]) -> list[Game]:
    """D11: the games that a pair plays in one round are one game, won by whoever scored more."""
    joined: list[Game] = []
    places: dict[tuple[int, int, int], int] = {}
    for game in games:
        number, white, black, halves, _ = game
        pair = (number, white, black) if white < black else (number, black, white)
        if not number or (place := places.pop(pair, None)) is None:
            places[pair] = len(joined)
            joined.append(game)
        else:
            first = joined[place]
            total = first.halves + (halves if white == first.white else 2 - halves)
            joined[place] = Game(number, first.white, first.black, (total > 2) + (total >= 2))
    return joined


def without_zero_scorers(games: list[Game], ratings: Ratings, uncounted: Leftovers) -> tuple[list[Game], set[int]]:
    """D3, 6(3). Taking one out costs those who beat him their points, so it repeats."""
    points = {no: 0 for no, rating in ratings.items() if rating is None}
    beaten_by = defaultdict(list)
    for _, white, black, halves, _ in games if points else ():
        if white in points:
            points[white] += halves
            beaten_by[white].append(black)
        if black in points:
            points[black] += 2 - halves
            beaten_by[black].append(white)
    queue = [no for no in beaten_by if not points[no]]
    for scorer in queue:
        for winner in beaten_by[scorer]:
            if points.get(winner):
                points[winner] -= 2
                if not points[winner]:
                    queue.append(winner)
    if not (out := set(queue)):
        return games, out
    left = []
    for game in games:
        if game[1] in out or game[2] in out:
            set_aside(game, "zero-scorer", uncounted)
        else:
            left.append(game)
    return left, out


def meets_quotas(players: Sequence[Entrant], ratings: Ratings, round_robin: bool) -> bool:
    """D4, 6(5) to 6(7)."""
    rated = [player for player in players if ratings[player.no] is not None]
    if round_robin:
        with_fmjd = Counter(player.female for player in rated if player.outside)
        if with_fmjd[False] >= 3 or (with_fmjd[True] >= 2 and all(player.female for player in players)):
            return True
    return (len(players) >= 10 or len(rated) >= 4) and (not round_robin or 3 * len(rated) >= len(players))


def round_robin_firsts(games: Sequence[Game], ratings: Ratings) -> tuple[Field, int, dict[int, tuple[int, int | None]]]:
    """D7, 5(3): Ra = Rar − dpa × n/(n+1), and from it the Ru of every unrated player."""
    halves: Counter[int] = Counter()
    for _, white, black, scored, _ in games:
        halves[white] += scored
        halves[black] += 2 - scored
    size, each = len(halves), 2 * len(games) // len(halves)
    rated = {no: rating for no in halves if (rating := ratings[no]) is not None}
    field = Field(size, len(rated), sum(rated.values()), sum(dp(percentage(halves[no], each)) for no in rated))
    average = rounded(field.rating_total * size - field.dp_total * (size - 1), field.rated * size)
    share = (size - 1, size)
    return field, average, {no: performance(average, each, halves[no], share) for no in halves if no not in rated}


class Draughts(Rulebook):
    regulation = "draughts"
    list_months = (1, 7)
    points_for_win = 2  # 5(2)8
    registration = True  # 7
    first_rating_games = FIRST_GAMES
    decisions = frozenset({"founding", "champion_unprotected"})
    articles = ARTICLES
    reasons = REASONS

    def __init__(self, squares: int, title: str, time: tuple[int, int, int]) -> None:
        self.system, self.title, self.time = f"draughts-{squares}", title, time
        self.outside_rating = f"fmjd_{squares}"
        self.two_game_rounds = squares == 64

    def check_terms(self, terms: Terms, players: int) -> Iterator[Remark]:
        if terms.level not in ("national", "international"):
            template = gettext_noop("Only national and international events are rated (article 4).")
            yield Remark("breach", "level", template)
        if terms.format == "swiss":
            yield from check_rounds(terms, players, 5 if players <= 20 else 7, "6(1)")
        yield from check_time(terms, *self.time, article="6(2)")

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[Remark]:
        if not paperwork.chief_arbiter_signed:
            yield Remark("breach", "chief-arbiter", gettext_noop("The chief arbiter has not signed (article 5(1))."))
        if not paperwork.pairing_officer_signed:
            template = gettext_noop("The chief pairing officer has not signed (article 5(1)).")
            yield Remark("breach", "pairing-officer", template)
        yield from self.check_program_and_deadline(paperwork)

    def seat(self, entrant: Entrant, listed: Standing | None) -> tuple[str, int | None]:
        """D1: an FMJD rating serves only someone whom no list has held or removed."""
        if listed and listed.rating is not None:
            return "list", listed.rating
        if entrant.outside and entrant.outside > FLOOR[entrant.female] and not resumed(listed):
            return "fmjd", entrant.outside
        return "unrated", None

    def seeding(self, entrant: Entrant, listed: Standing | None) -> int:
        return self.seat(entrant, listed)[1] or BASE[entrant.female]

    def rate(self, event: Event, in_force: Standings, holdings: Holdings) -> Rated:
        return _Calculation(self, event, in_force).run(holdings)

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        if result.factors:
            return memory._replace(had_low_k=True) if result.factors[0][0] == LOW_K else memory
        if result.first_rating is None or result.average is None:
            return memory
        earned = Performance(event, end, len(result.counted), result.halves, result.average, result.first_rating)
        return memory._replace(pool=(*memory.pool, earned))

    def pool(self, memory: Memory, female: bool) -> tuple[Pooled | None, bool]:
        """D9, 2(5): nine games within two years, as one Swiss."""
        if not memory.pool:
            return None, False
        oldest = years_before(max(each.end for each in memory.pool), POOL_YEARS)
        results = tuple(each for each in memory.pool if each.end >= oldest)
        dropped = tuple(each for each in memory.pool if each.end < oldest)
        games, halves = sum(each.games for each in results), sum(each.halves for each in results)
        if games < FIRST_GAMES:
            return Pooled(results, dropped, games, halves, None, None), False
        average = rounded(sum(each.average * each.games for each in results), games)
        rating, percent = (results[0].rating, None) if len(results) == 1 else performance(average, games, halves)
        step = None if percent is None else dp(percent)
        return Pooled(results, dropped, games, halves, average, rating, percent, step), rating > FLOOR[female]

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """D10, 2."""
        if rating <= FLOOR[female]:
            return None, REMOVED, "floor"
        if last_played >= years_before(list_date, 2):
            return rating, ACTIVE, ""
        if rating < MAY_GO_INACTIVE[female] or last_played < years_before(list_date, 4):
            return None, REMOVED, "idle"
        return rating, INACTIVE, ""


class _Calculation:
    """One event: first who and what counts (D1 to D4), then each entrant's figures (D5 to D8)."""

    def __init__(self, rulebook: Draughts, event: Event, in_force: Standings) -> None:
        self.event, terms = event, event.terms
        self.seats = [rulebook.seat(entrant, in_force.get(entrant.player or 0)) for entrant in event.entrants]
        self.ratings = {entrant.no: seat[1] for entrant, seat in zip(event.entrants, self.seats, strict=True)}
        games, self.uncounted = games_to_rate(event)
        if rulebook.two_game_rounds:
            games = join_double_games(games)
        self.remarks = list(self._check_match(games))
        games, self.zero_scorers = without_zero_scorers(games, self.ratings, self.uncounted)

        self.round_robin = not terms.founding and cycles(terms, games) > 0
        left = players_in(games)
        players = [entrant for entrant in event.entrants if entrant.no in left]
        self.quotas_met = terms.founding or meets_quotas(players, self.ratings, self.round_robin)
        if not self.quotas_met:
            self.round_robin = False
            template = gettext_noop(
                "Too few players are rated, so only games between rated players count (articles 6(5), 6(6), 6(9))."
            )
            self.remarks.append(Remark("note", "quota", template))

        values = self.ratings
        if self.round_robin:
            self.field, self.field_average, self.firsts = round_robin_firsts(games, self.ratings)
            values = values | {no: first[0] for no, first in self.firsts.items()}
        self.cards = deal(games, values, self.uncounted)
        self.founding_cards: Cards | None = None
        if terms.founding:  # D8: for first ratings alone, the unrated count at their base.
            bases = {each.no: self.ratings[each.no] or BASE[each.female] for each in event.entrants}
            self.founding_cards = deal(games, bases, defaultdict(list))

    def _check_match(self, games: Sequence[Game]) -> Iterator[Remark]:
        if self.event.terms.format not in ("match", "scheveningen"):
            return
        if sum(self.ratings[no] is None for no in players_in(games)) > 1:
            template = gettext_noop("A match or Scheveningen may have only one unrated player (article 6(8)).")
            yield Remark("breach", "unrated-in-match", template)

    def run(self, holdings: Holdings) -> Rated:
        results, terms = [], self.event.terms
        method = "round-robin" if self.round_robin else "swiss"
        protects_champion = terms.format != "team" and not terms.champion_unprotected
        for entrant, (basis, rating) in zip(self.event.entrants, self.seats, strict=True):
            no, player, female, rank, _, _, registered = entrant
            card, others = self.cards.get(no, ()), self.uncounted.get(no, ())
            kept = registered and player is not None and has_played(card, others)  # D2
            held, start, own = holdings.get(player or 0), None, rating
            if held and held.rating is not None:
                behind = held.games
                if own is None and self.quotas_met:
                    own = held.rating  # G9
            elif own is not None:
                start = resumed(held) or Start("fmjd", own, 0)
                behind = start.games
            if own is None or not card:
                blank = Result(no, player, female, kept, basis, rating, start, (), others)
                results.append(self._first_rating(blank, holds_rating=bool(held and held.rating is not None)))
                continue

            halves, average = score_and_average(card)  # D5: ΔR = K × (W − 2 × N × Pc).
            expectancy = pd(own - average)
            if own > LOW_K_ABOVE[female]:
                factors: Sequence = ((LOW_K, len(card), halves, "high"),)
            elif held and held.memory.had_low_k:
                factors = ((15, len(card), halves, "was-high"),)
            else:
                factors = factors_by_games(card, halves, behind)
            change, rule = change_from(factors, expectancy, 2), ""
            if rank == 1 and change < 0 and protects_champion:
                change, rule = 0, "champion"  # D6
            results.append(
                Result(
                    no, player, female, kept, basis, rating, start, card, others, halves, method, average,
                    own, own - average, expectancy, 2 * len(card) * expectancy, factors, change, rule,
                )
            )  # fmt: skip
        return Rated(results, self.remarks)

    def _first_rating(self, blank: Result, holds_rating: bool) -> Result:
        """D7, for an entrant who gets no ΔR."""
        no, founding = blank.no, self.founding_cards is not None
        if no in self.zero_scorers:
            return blank._replace(rule="zero-scorer")
        card = (self.cards if self.founding_cards is None else self.founding_cards).get(no, [])
        if blank.rating is not None or (holds_rating and self.quotas_met):
            return blank
        others = [line for line in blank.uncounted if not (founding and line[3] == "unrated-opponent")]
        met = {line[1] for line in card if founding or self.ratings[line[1]] is not None}
        if not self.quotas_met or len(met) < RATED_OPPONENTS:
            rule = "few-rated-opponents" if self.quotas_met else "quota"
            others += [(*line[:3], rule) for line in card]
            return blank._replace(uncounted=others, rule=rule if has_played((), others) else "")
        halves, average = score_and_average(card)
        if self.round_robin:
            average, (rating, percent) = self.field_average, self.firsts[no]
        else:
            rating, percent = performance(average, len(card), halves)
        return blank._replace(
            counted=card,
            uncounted=others,
            halves=halves,
            method="first-round-robin" if self.round_robin else "first-swiss",
            average=average,
            rule="founding" if founding else "",
            first_rating=rating,
            percentage=percent,
            dp=None if percent is None else dp(percent),
            field=self.field if self.round_robin else None,
        )


SYSTEMS = [
    Draughts(100, gettext_noop("International draughts, 100 squares"), time=(60, 30, 30)),
    Draughts(64, gettext_noop("International draughts, 64 squares"), time=(30, 20, 15)),
]
