"""国际象棋地方等级分制实施细则: local chess."""

from collections.abc import Iterator, Sequence
from datetime import date

from rating_engine.cards import (
    UNRATED_OPPONENT,
    any_played,
    change_from,
    deal,
    factors_by_games,
    in_order,
    performance,
    score_and_average,
)
from rating_engine.results import with_change, with_first_rating
from rating_engine.rulebook import Rulebook, Seat, Verdict, gettext_noop
from rating_engine.tables import pd
from rating_engine.values import (
    ACTIVE,
    Account,
    Counted,
    Entrant,
    Entries,
    Event,
    Holdings,
    Memory,
    Paperwork,
    PlayerEntry,
    RatedEvent,
    Result,
    RuleFinding,
    Start,
    Terms,
    Uncounted,
)

LEVELS = ("unit", "county", "city", "province", "national")
CEILINGS = {"unit": 800, "county": 1200, "city": 1600, "province": 2000}  # 2 to 5
STANDARDS = {"unit": 401, "county": 801, "city": 1201, "province": 1601}  # Cm, 7(4)
ANNEX = {
    "全国少儿冠军赛": 1601,
    "李成智杯（10岁以下组）": 1201,
    "李成智杯（11–12岁组）": 1401,
    "李成智杯（13–14岁组）": 1601,
    "李成智杯（15–18岁组）": 1801,
    "全国中学生冠军赛": 1801,
    "全国棋校冠军赛": 1801,
    "全国棋协大师赛": 1801,
    "全国希望杯赛": 1601,
    "全国传统校比赛": 1601,
}
HIGHEST = 2000  # Above it a rating is the national office's (6).
CAP = 350  # 8
FIRST_ROUNDS, FIRST_MINUTES, FIRST_GAMES, FIRST_LOWEST = 9, 60, 7, 401  # 7(2), 7(3), L2


def bar_to_first_ratings(terms: Terms, standard: int | None) -> str:
    """L2: the reason, if the event gives none at all."""
    if terms.rounds < FIRST_ROUNDS:
        return "short-event"
    if (terms.minutes or 0) + terms.increment < FIRST_MINUTES:
        return "fast-event"
    return "no-standard" if standard is None else ""


def first_rating(
    entrant: Entrant, card: Sequence[Counted], others: Sequence[Uncounted], standard: int, bar: str
) -> Result:
    """L2, 7(5), over all his played games: his opponents' ratings play no part, so each line carries Cm."""
    played = [(number, opponent, halves, standard) for number, opponent, halves, _ in card]
    if others:
        played += [
            (number, opponent, halves, standard)
            for number, opponent, halves, why in others
            if why == UNRATED_OPPONENT
        ]
        played.sort()
        others = [line for line in others if line[3] != UNRATED_OPPONENT]
    if played and not bar:
        score = score_and_average(played)[0]
        first = performance(standard, len(played), score)
        if len(played) < FIRST_GAMES:
            bar = "few-games"
        elif not score:
            bar = "no-points"
        elif first[0] < FIRST_LOWEST:
            bar = "too-low"
        else:
            start = Start("first", first[0], len(played))
            return with_first_rating(
                entrant,
                True,
                start,
                played,
                others,
                score,
                "first-standard",
                None,
                "",
                first,
                standard,
                None,
            )
    others = [*others, *[(number, opponent, halves, bar) for number, opponent, halves, _ in played]]
    no, player, female = entrant[:3]
    return Result(
        no,
        player,
        female,
        any_played(others),
        "unrated",
        None,
        None,
        (),
        others,
        rule=bar if played else "",
    )


class Local(Rulebook):
    system = "chess-local"
    title = gettext_noop("Local chess")
    regulation = "local"
    list_months = (1,)
    outside_rating = "national_rating"
    deadline_days = None
    decisions = frozenset({"cm"})
    annex = ANNEX
    ceilings = CEILINGS
    articles = {
        "national": "L1, 6",
        "first": "L1, 8",
        "first-standard": "L2, 7(5)",
        "short-event": "L2, 7(2)",
        "fast-event": "L2, 7(3)",
        "few-games": "L2",
        "no-points": "L2",
        "too-low": "L2",
        "no-standard": "L2, 7(7)",
        "swiss": "L3, 8",
        "capped": "L3, 8",
        "first-30": "L3, 8",
        "after-30": "L3, 8",
        "unrated-opponent": "L3",
        "change": "L3, 8",
        "rounding": "G5, 9",
        "referred": "L4",
        "minimum": "L4",
    }
    reasons = {
        "national": gettext_noop(
            "A national rating of 2001 or more counts for the opponents, and is not changed here."
        ),
        "first": gettext_noop(
            "This is the player's first rating, which serves until the next list."
        ),
        "first-standard": gettext_noop(
            "A first rating serves from the next event on, and goes on the next list."
        ),
        "short-event": gettext_noop("An event of under 9 rounds gives no first ratings."),
        "fast-event": gettext_noop("A first rating needs a time control of two hours a game."),
        "few-games": gettext_noop("A first rating needs at least 7 played games."),
        "no-points": gettext_noop("A player who scores nothing gets no first rating."),
        "too-low": gettext_noop("The result is under 401, the lowest first rating."),
        "no-standard": gettext_noop(
            "The event has no standard (Cm) yet, so it gives no first ratings."
        ),
        "capped": gettext_noop("A difference of more than 350 counts as 350."),
        "referred": gettext_noop(
            "A local rating stops at 2000, and the player is referred to the national office."
        ),
        "minimum": gettext_noop("A rating never falls below 1."),
    }

    def standard(self, terms: Terms) -> int | None:
        """Cm: the officer's (7(6)), the level's (7(4)), or the annex's (7(7))."""
        return terms.cm or STANDARDS.get(terms.level) or ANNEX.get(terms.annex)

    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        if self.standard(terms) is None:
            template = gettext_noop(
                "This event is not in the annex, so the officer must give its standard (Cm)."
            )
            yield RuleFinding("error", "no-standard", template)
        if terms.rounds < FIRST_ROUNDS:
            template = gettext_noop(
                "With under 9 rounds the event gives no first ratings (article 7(2))."
            )
            yield RuleFinding("note", "short-event", template)
        elif (
            terms.minutes is None
        ):  # A fact left out must not cost anyone his first rating unnoticed.
            template = gettext_noop(
                "Without a time control the event gives no first ratings (article 7(3))."
            )
            yield RuleFinding("breach", "time", template)
        if terms.minutes is not None and terms.minutes + terms.increment < FIRST_MINUTES:
            template = gettext_noop(
                "With under two hours a game the event gives no first ratings (article 7(3))."
            )
            yield RuleFinding("note", "fast-event", template)

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        level = "national" if terms.level == "international" else terms.level
        if level in LEVELS and LEVELS.index(level) > LEVELS.index(paperwork.authority_level):
            yield RuleFinding(
                "breach", "level", gettext_noop("The event's level is above that of its authority.")
            )

    def seat(self, entrant: Entrant, listed: PlayerEntry | None) -> Seat:
        """L1, but for first ratings that are not yet listed."""
        if entrant.outside and entrant.outside > HIGHEST:
            return "national", entrant.outside
        if listed and (rating := listed.rating) is not None:
            return "list", rating
        return "unrated", None

    def unlisted_rating(self, held: PlayerEntry | Account | None, start: date) -> int | None:
        """L1 (8): one from an event that ended before this one's first day."""
        return first[0] if held and (first := held.memory.first) and first[1] < start else None

    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        seats, ratings = [], {}
        for entrant in event.entrants:
            key = entrant.player or 0
            held = holdings.get(key)
            basis, rating = self.seat(entrant, in_force.get(key))
            if rating is None and (rating := self.unlisted_rating(held, event.start)):
                basis = "first"
            seats.append((entrant, basis, rating, held))
            ratings[entrant.no] = rating
        cards, leftovers = deal(in_order(event.games), ratings)
        standard = self.standard(event.terms)
        bar = bar_to_first_ratings(event.terms, standard)

        results = []
        for entrant, basis, rating, held in seats:
            no, player, female = entrant.no, entrant.player, entrant.female
            card, others = cards[no], leftovers.get(no, ())
            if basis == "national":
                results.append(
                    Result(no, player, female, False, basis, rating, None, rule="national")
                )
            elif held is None or held.rating is None:
                results.append(first_rating(entrant, card, others, standard or 0, bar))
            elif not card:
                results.append(
                    Result(
                        no, player, female, any_played(others), basis, rating, None, card, others
                    )
                )
            else:  # L3, and G9 for one who has gained a rating since the event began.
                own = held.rating if rating is None else rating
                halves, average = score_and_average(card)
                difference, rule = own - average, ""
                if not -CAP <= difference <= CAP:
                    difference, rule = CAP if difference > 0 else -CAP, "capped"
                expectancy = pd(difference)
                factors = factors_by_games(card, halves, held.games)
                results.append(
                    with_change(
                        no, player, female, True, basis, rating, None, card, others, halves, "swiss", average,
                        own, difference, expectancy, len(card) * expectancy, factors,
                        change_from(factors, expectancy, 1), rule,
                    )
                )  # fmt: skip
        return RatedEvent(results, [])

    def remember(self, memory: Memory, result: Result, event: int, end: date) -> Memory:
        return memory if result.first_rating is None else Memory(first=(result.first_rating, end))

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """L4: nobody lapses, and a rating stays between 1 and 2000."""
        if rating > HIGHEST:
            return HIGHEST, ACTIVE, "referred"
        return (rating, ACTIVE, "") if rating >= 1 else (1, ACTIVE, "minimum")


SYSTEMS = [Local()]
