"""中国国际跳棋协会棋手等级分制度实施办法: international draughts, on 100 and on 64 squares."""

from collections.abc import Iterator
from datetime import date

from rating_engine.cards import in_order, performance
from rating_engine.dates import years_before
from rating_engine.rulebook import (
    Rulebook,
    Seat,
    Verdict,
    check_rounds,
    check_time,
    gettext_noop,
    resumed,
    seat_all,
)
from rating_engine.rulebooks.draughts import limits
from rating_engine.rulebooks.draughts.calculation import Calculation
from rating_engine.rulebooks.draughts.clauses import ARTICLES, REASONS
from rating_engine.rulebooks.draughts.counting import join_double_games
from rating_engine.tables import rounded
from rating_engine.values import (
    ACTIVE,
    INACTIVE,
    REMOVED,
    Entrant,
    Entries,
    Event,
    Holdings,
    Memory,
    Paperwork,
    Performance,
    PlayerEntry,
    Pooled,
    RatedEvent,
    Result,
    RuleFinding,
    Terms,
    build,
)


class Draughts(Rulebook):
    regulation = "draughts"
    list_months = (1, 7)
    points_for_win = 2  # 5(2)8
    registration = True  # 7
    idle_years = limits.INACTIVE_YEARS
    first_rating_games = limits.FIRST_GAMES
    decisions = frozenset({"founding", "champion_unprotected"})
    articles = ARTICLES
    reasons = REASONS

    def __init__(self, squares: int, title: str, time: tuple[int, int, int]) -> None:
        self.system, self.title, self.time = f"draughts-{squares}", title, time
        self.outside_rating = f"fmjd_{squares}"
        self.two_game_rounds = squares == 64

    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        if terms.level not in ("national", "international"):
            template = gettext_noop("Only national and international events are rated (article 4).")
            yield RuleFinding("breach", "level", template)
        if terms.format == "swiss":
            yield from check_rounds(terms, players, 5 if players <= 20 else 7, "6(1)")
        yield from check_time(terms, *self.time, article="6(2)")

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        if not paperwork.chief_arbiter_signed:
            yield RuleFinding(
                "breach",
                "chief-arbiter",
                gettext_noop("The chief arbiter has not signed (article 5(1))."),
            )
        if not paperwork.pairing_officer_signed:
            template = gettext_noop("The chief pairing officer has not signed (article 5(1)).")
            yield RuleFinding("breach", "pairing-officer", template)
        yield from self.check_program_and_deadline(paperwork)

    def seat(self, entrant: Entrant, listed: PlayerEntry | None) -> Seat:
        """D1: an FMJD rating serves only someone whom no list has held or removed."""
        if listed and (rating := listed.rating) is not None:
            return "list", rating
        if (
            entrant.outside
            and entrant.outside > limits.FLOOR[entrant.female]
            and not resumed(listed)
        ):
            return "fmjd", entrant.outside
        return "unrated", None

    def seeding(self, entrant: Entrant, listed: PlayerEntry | None) -> int:
        return self.seat(entrant, listed)[1] or limits.BASE[entrant.female]

    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        games = in_order(join_double_games(event.games) if self.two_game_rounds else event.games)
        return Calculation(event, games, *seat_all(self.seat, event, in_force)).run(holdings)

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        """That he has had K 10 (D5), or a result towards a first rating (D9)."""
        if factors := result.factors:
            if factors[0][0] != limits.LOW_K or memory.had_low_k:
                return memory
            return build(Memory, (True, memory.tested, memory.pool, None))
        if result.first_rating is None or result.average is None:
            return memory
        earned = build(
            Performance,
            (event, end, len(result.counted), result.halves, result.average, result.first_rating),
        )
        return build(Memory, (memory.had_low_k, memory.tested, (*memory.pool, earned), None))

    def pool(self, memory: Memory, female: bool) -> tuple[Pooled | None, bool]:
        """D9, 2(5): nine games within two years, as one Swiss."""
        if not memory.pool:
            return None, False
        oldest = years_before(max(each.end for each in memory.pool), limits.POOL_YEARS)
        results = tuple(each for each in memory.pool if each.end >= oldest)
        dropped = tuple(each for each in memory.pool if each.end < oldest)
        games, halves = sum(each.games for each in results), sum(each.halves for each in results)
        if games < limits.FIRST_GAMES:
            return Pooled(results, dropped, games, halves, None, None), False
        average = rounded(sum(each.average * each.games for each in results), games)
        rating, percent, step = (
            (results[0].rating, None, None)
            if len(results) == 1
            else performance(average, games, halves)
        )
        return Pooled(
            results, dropped, games, halves, average, rating, percent, step
        ), rating > limits.FLOOR[female]

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """D10, 2."""
        if rating <= limits.FLOOR[female]:
            return None, REMOVED, "floor"
        if last_played >= years_before(list_date, limits.INACTIVE_YEARS):
            return rating, ACTIVE, ""
        if rating < limits.MAY_GO_INACTIVE[female] or last_played < years_before(
            list_date, limits.REMOVED_YEARS
        ):
            return None, REMOVED, "idle"
        return rating, INACTIVE, ""


SYSTEMS = [
    Draughts(100, gettext_noop("International draughts, 100 squares"), time=(60, 30, 30)),
    Draughts(64, gettext_noop("International draughts, 64 squares"), time=(30, 20, 15)),
]
