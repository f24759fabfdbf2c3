"""中国国际象棋协会业余棋手等级分实施条例: amateur chess."""

from collections.abc import Iterator
from datetime import date

from rating_engine.cards import any_played, cycles, deal, in_order, score_and_average
from rating_engine.dates import years_before
from rating_engine.results import with_change
from rating_engine.rulebook import (
    Rulebook,
    Verdict,
    check_rounds,
    check_time,
    gettext_noop,
    resumed,
    seat_all,
)
from rating_engine.tables import pd, rounded
from rating_engine.values import (
    ACTIVE,
    REMOVED,
    Entrant,
    Entries,
    Event,
    Holdings,
    Paperwork,
    PlayerEntry,
    RatedEvent,
    Result,
    RuleFinding,
    Start,
    Terms,
)

K = 10  # 6(1)
BASE = (1500, 1300)  # 6(5): men, women.
TITLES = (
    "六级棋士",
    "五级棋士",
    "四级棋士",
    "三级棋士",
    "二级棋士",
    "一级棋士",
    "候补棋协大师",
    "棋协大师",
)
TITLE_BONUS = {title: 50 * step for step, title in enumerate(TITLES, 1)}
IDLE_YEARS = 2  # 2


class Amateur(Rulebook):
    system = "chess-amateur"
    title = gettext_noop("Amateur chess")
    regulation = "amateur"
    list_months = (2, 4, 6, 8, 10, 12)
    fee_percent = 3  # 4(2)
    idle_years = IDLE_YEARS
    articles = {
        "base": "A1, 6(5)",
        "swiss": "A2, 6(2)",
        "whole-field": "A2, 6(3)",
        "fixed": "A2, 6(1)",
        "change": "A2, 6(1)",
        "rounding": "G5, 6(4)",
        "idle": "A3, 2",
    }
    reasons = {
        "base": gettext_noop(
            "A player not on the list plays at the base: 1500 (women 1300), plus 50 a title grade."
        ),
        "fixed": gettext_noop("K is the same for everyone."),
        "idle": gettext_noop(
            "A rating is removed after two years without a game. The player starts again at the base."
        ),
    }

    def check_terms(self, terms: Terms, players: int) -> Iterator[RuleFinding]:
        yield from check_rounds(terms, players, 7 if players <= 50 else 9, "7(2)")
        yield from check_time(terms, flat=30, minutes=25, increment=5, article="7(3)")

    def check_paperwork(self, terms: Terms, paperwork: Paperwork) -> Iterator[RuleFinding]:
        if not paperwork.organiser_qualified:
            template = gettext_noop(
                "The organiser is not attested as a qualified legal entity (article 5)."
            )
            yield RuleFinding("breach", "organiser", template)
        if not paperwork.fee_paid:
            yield RuleFinding(
                "breach", "fee", gettext_noop("The rating fee has not been paid (article 4(2)).")
            )
        yield from self.check_program_and_deadline(paperwork)

    def seat(self, entrant: Entrant, listed: PlayerEntry | None) -> tuple[str, int]:
        """A1: whoever is not on the list in force plays at his base."""
        if listed and (rating := listed.rating) is not None:
            return "list", rating
        return "base", BASE[entrant.female] + TITLE_BONUS.get(entrant.title, 0)

    def rate(self, event: Event, in_force: Entries, holdings: Holdings) -> RatedEvent:
        """A2: ΔR = 10 × (W − We)."""
        seats, ratings = seat_all(self.seat, event, in_force)
        cards, leftovers = deal(in_order(event.games), ratings)
        if meetings := cycles(event.terms, event.games):
            field = [ratings[no] for no, card in cards.items() if card]
            field_average = rounded(sum(field), len(field))

        results = []
        for entrant, basis, own in seats:
            no, player, female = entrant.no, entrant.player, entrant.female
            card, others = cards[no], leftovers.get(no, ())
            held, start = holdings.get(player or 0), None
            if held is None or held.rating is None:
                start = (basis == "list" and resumed(held)) or Start("base", own, 0)
            if not card:
                results.append(
                    Result(no, player, female, any_played(others), basis, own, start, card, others)
                )
                continue
            halves, average = score_and_average(card)
            if meetings:  # 6(3): We = M × Pa − ½, from the average of all M players.
                method, average = "whole-field", field_average
                expectancy = pd(own - average)
                expected = meetings * (len(field) * expectancy - 50)
            else:  # 6(2): We = N × Pc.
                method, expectancy = "swiss", pd(own - average)
                expected = len(card) * expectancy
            results.append(
                with_change(
                    no, player, female, True, basis, own, start, card, others, halves, method, average,
                    own, own - average, expectancy, expected, ((K, len(card), halves, "fixed"),),
                    K * (50 * halves - expected), "",
                )
            )  # fmt: skip
        return RatedEvent(results, [])

    def judge(self, rating: int, female: bool, last_played: date, list_date: date) -> Verdict:
        """A3: two idle years remove a player."""
        if last_played < years_before(list_date, IDLE_YEARS):
            return None, REMOVED, "idle"
        return rating, ACTIVE, ""


SYSTEMS = [Amateur()]
