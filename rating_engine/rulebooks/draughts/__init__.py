"""International draughts, on 100 and on 64 squares."""

from collections.abc import Iterator, Sequence
from datetime import date

from rating_engine.cards import in_order_of_play
from rating_engine.conditions import (
    MISSING_RULES,
    check_deadline,
    check_program,
    check_rounds,
    check_time,
)
from rating_engine.dates import years_before
from rating_engine.formulas import RatingFromScore, Score, rating_from_score
from rating_engine.rulebook import Rulebook
from rating_engine.rulebooks.draughts import calculation, champion, first_ratings, rules_page
from rating_engine.rulebooks.draughts.clauses import CLAUSES
from rating_engine.rulebooks.draughts.counting import join_double_games
from rating_engine.rulebooks.draughts.parameters import (
    POINTS_FOR_WIN,
    DraughtsParameters,
    SixtyFourParameters,
)
from rating_engine.values import (
    ACTIVE,
    INACTIVE,
    REMOVED,
    Entrant,
    Entries,
    EntryRating,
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
    Scoresheet,
    Terms,
    Verdict,
)
from rating_engine.wording import FigureTable
from rating_engine.wording import gettext_noop as _


class Draughts(Rulebook):
    """What the two boards share."""

    regulation = "中国国际跳棋协会棋手等级分制度实施办法"
    clauses = CLAUSES
    rules = rules_page.RULES
    points_for_win = POINTS_FOR_WIN
    has_new_player_k = True
    is_associations_work = True  # 1(2), 3
    needs_registration = True  # 7
    pools_first_ratings = True
    takes_fmjd_ratings = True
    decisions = {
        "founding": _("Marking a founding event needs a reason."),
        "champion_unprotected": _("Lifting the champion's protection needs a reason."),
    }
    parameters: DraughtsParameters

    def __init__(self, parameters: DraughtsParameters) -> None:
        super().__init__(parameters)
        self.deadline_days = parameters.deadline_days
        self.idle_years = parameters.idle_years
        self.new_games = parameters.new_games
        self.quota_rated = parameters.quota_rated
        self.first_games = parameters.first_games
        self.first_bonus = parameters.first_bonus

    @property
    def safe_idle_years(self) -> int:
        """D10's four years do not move with `idle_years`, so they may come first (V4)."""
        return min(self.idle_years, self.parameters.removal_years)

    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        parameters = self.parameters
        if terms.level not in ("national", "international"):
            template = _("Only national and international events are rated (article 4).")
            yield RuleFinding("breach", "level", template)
        if terms.format == "swiss":
            yield from check_rounds(terms, players, parameters.least_rounds(players), "6(1)")
        yield from check_time(terms, parameters, "6(2)")

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        if not paperwork.chief_arbiter_signed:
            template = _("The chief arbiter has not signed (article 5(1)).")
            yield RuleFinding("breach", "chief-arbiter", template)
        if not paperwork.pairing_officer_signed:
            template = _("The chief pairing officer has not signed (article 5(1)).")
            yield RuleFinding("breach", "pairing-officer", template)
        yield from check_program(paperwork, article="8")
        yield from check_deadline(paperwork, self.parameters.deadline_days, article="9")
        if paperwork.lacks_rules:
            template = _("The event's own rules are not attached (article 9).")
            yield RuleFinding("breach", MISSING_RULES, template)

    def check_results(
        self, event: Event, sheet: Scoresheet, results: Sequence[Result]
    ) -> Iterator[RuleFinding]:
        yield from super().check_results(event, sheet, results)
        if self.parameters.champion == "protected":
            leaders = champion.highest_scorers(sheet, self.has_two_game_rounds)
            yield from champion.check_champion(event, sheet, leaders, results)

    def with_ranks(self, event: Event, sheet: Scoresheet) -> Event:
        """Ranks the champion under any readings, since a later amendment may need the rank."""
        leaders = champion.highest_scorers(sheet, self.has_two_game_rounds)
        return champion.with_champion(event, sheet, leaders)

    def entry_rating(self, entrant: Entrant, listed: PlayerEntry | None) -> EntryRating:
        return calculation.entry_rating(self.parameters, entrant, listed)

    def seeding(self, entrant: Entrant, listed: PlayerEntry | None) -> int:
        """Returns the entry rating, or for an unrated player the base (D8)."""
        return self.entry_rating(entrant, listed).rating or self.parameters.base(entrant.female)

    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        games = join_double_games(event.games) if self.joins_two_games else event.games
        games = in_order_of_play(games)
        return calculation.DraughtsEvent(self.parameters, event, games, in_force).rate(holdings)

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        """Remembers that a player has had the high ratings' K (D5), or a D7 result (D9)."""
        if result.rating_change is not None:
            first_factor = result.rating_change.factors[0]
            if first_factor.reason == "high" and not memory.had_low_k:
                return memory.replace(had_low_k=True)
        elif result.first is not None and result.first.average is not None:
            performance = Performance(
                event=event,
                end=end,
                games=len(result.counted),
                halves=result.first.halves,
                average=result.first.average,
                rating=result.first.rating,
            )
            return memory.replace(pool=(*memory.pool, performance))
        return memory

    def pool(self, memory: Memory) -> Pooled | None:
        return first_ratings.pool(self.parameters, memory.pool) if memory.pool else None

    def swiss_first_rating(self, score: Score) -> RatingFromScore:
        return rating_from_score(score, self.first_bonus)

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """Applies the floor, and then the idle years (D10, article 2)."""
        parameters = self.parameters
        if rating <= parameters.floor(female):
            return Verdict(REMOVED, None, "floor")
        if last_played >= years_before(list_date, self.safe_idle_years):
            return Verdict(ACTIVE, rating)
        is_long_idle = last_played < years_before(list_date, parameters.removal_years)
        if is_long_idle or rating < parameters.inactive_from(female):
            return Verdict(REMOVED, None, "idle")
        return Verdict(INACTIVE, rating)

    def figure_tables(self) -> list[FigureTable]:
        return rules_page.figure_tables(self.parameters)


class HundredSquares(Draughts):
    system = "draughts-100"
    title = _("International draughts, 100 squares")
    outside_rating = "fmjd_100"


class SixtyFourSquares(Draughts):
    system = "draughts-64"
    title = _("International draughts, 64 squares")
    outside_rating = "fmjd_64"
    has_two_game_rounds = True

    def __init__(self, parameters: SixtyFourParameters) -> None:
        super().__init__(parameters)
        self.joins_two_games = parameters.two_games == "joined"


SYSTEMS = [HundredSquares(DraughtsParameters()), SixtyFourSquares(SixtyFourParameters())]
