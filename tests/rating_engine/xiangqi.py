"""An invented rulebook: everyone starts at 1000, K is 20, and four idle years remove a player."""

from rating_engine.cards import any_played, change_from, deal, in_order, score_and_average
from rating_engine.dates import years_before
from rating_engine.rulebook import Rulebook, check_rounds, gettext_noop, seat_all
from rating_engine.tables import pd
from rating_engine.values import ACTIVE, REMOVED, RatedEvent, Result, Start


class Xiangqi(Rulebook):
    system = "xiangqi"
    title = gettext_noop("Xiangqi")
    regulation = "xiangqi"
    list_months = (1, 4, 7, 10)
    articles = {"base": "X1, 3", "swiss": "X2, 4(1)", "fixed": "X2, 4(2)", "idle": "X3, 5"}
    reasons = {
        "base": gettext_noop("Everyone starts at 1000."),
        "fixed": gettext_noop("K is always 20."),
        "idle": gettext_noop("Four years without a game remove a rating."),
    }

    def check_terms(self, terms, players):
        yield from check_rounds(terms, players, 5, article="2")

    def check_paperwork(self, terms, paperwork):
        yield from ()

    def seat(self, entrant, listed):
        return ("list", listed.rating) if listed and listed.rating else ("base", 1000)

    def rate(self, event, in_force, holdings):
        seats, ratings = seat_all(self.seat, event, in_force)
        cards, leftovers = deal(in_order(event.games), ratings)
        results = []
        for (no, player, female, *_), basis, own in seats:
            card, others, held = cards[no], leftovers.get(no, ()), holdings.get(player)
            start = None if held and held.rating else Start("base", own, 0)
            result = Result(
                no,
                player,
                female,
                bool(card) or any_played(others),
                basis,
                own,
                start,
                card,
                others,
            )
            results.append(self._with_change(result) if card else result)
        return RatedEvent(results, [])

    def _with_change(self, result):
        halves, average = score_and_average(result.counted)
        games, difference = len(result.counted), result.rating - average
        factors, expectancy = [(20, games, halves, "fixed")], pd(difference)
        return result._replace(
            halves=halves,
            method="swiss",
            average=average,
            own=result.rating,
            difference=difference,
            expectancy=expectancy,
            expected=games * expectancy,
            factors=factors,
            change=change_from(factors, expectancy, self.points_for_win),
        )

    def judge(self, rating, female, last_played, list_date):
        return (
            (None, REMOVED, "idle")
            if last_played < years_before(list_date, 4)
            else (rating, ACTIVE, "")
        )


SYSTEMS = [Xiangqi()]
