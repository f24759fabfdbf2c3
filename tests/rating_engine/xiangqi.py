"""An invented rulebook: everyone starts at 1000, K is 20, and four idle years remove a player."""

from typing import Annotated

from rating_engine import common_parameters as common
from rating_engine.cards import in_order_of_play, make_cards
from rating_engine.conditions import check_rounds
from rating_engine.dates import years_before
from rating_engine.formulas import add_up, change_by_average
from rating_engine.parameter_kinds import Figure
from rating_engine.parameters import Parameters
from rating_engine.rulebook import Rulebook
from rating_engine.values import (
    ACTIVE,
    REMOVED,
    EntryRating,
    Factor,
    RatedEvent,
    Result,
    Start,
    Verdict,
)
from rating_engine.wording import Clause
from rating_engine.wording import gettext_noop as _


class XiangqiParameters(Parameters, frozen=True, kw_only=True):
    list_months: Annotated[tuple[int, ...], common.list_months("1")] = (1, 4, 7, 10)
    rounds: Annotated[int, Figure(_("Least rounds"), "2", highest=30)] = 5
    base: Annotated[int, Figure(_("Base rating"), "3")] = 1000
    k: Annotated[int, common.k("4(2)")] = 20
    idle_years: Annotated[int, common.idle_years("5")] = 4


class Xiangqi(Rulebook):
    system = "xiangqi"
    title = _("Xiangqi")
    clauses = {
        "base": Clause("X1", "3", _("Everyone starts at %(base)s.")),
        "swiss": Clause("X2", "4(1)"),
        "fixed": Clause("X2", "4(2)", _("K is always %(k)s.")),
        "idle": Clause("X3", "5", _("%(idle_years)s years without a game remove a rating.")),
    }

    def check_terms(self, terms, players):
        yield from check_rounds(terms, players, self.parameters.rounds, article="2")

    def check_paperwork(self, terms, paperwork):
        yield from ()

    def entry_rating(self, entrant, listed):
        if listed and listed.rating:
            return EntryRating("list", listed.rating)
        return EntryRating("base", self.parameters.base)

    def rate(self, event, in_force, holdings):
        entries = {
            entrant.no: self.entry_rating(entrant, in_force.get(entrant.player))
            for entrant in event.entrants
        }
        ratings = {no: entry.rating for no, entry in entries.items()}
        cards = make_cards(in_order_of_play(event.games), ratings)
        results = [
            self._result(each, entries[each.no], cards[each.no], holdings.get(each.player))
            for each in event.entrants
        ]
        return RatedEvent(results, findings=[])

    def _result(self, entrant, entry, card, held):
        rating_change = None
        if card.counted:
            score = add_up(card.counted)
            factors = [Factor(self.parameters.k, score.games, score.halves, "fixed")]
            rating_change = change_by_average(entry.rating, score, factors)
        return Result(
            no=entrant.no,
            player=entrant.player,
            female=entrant.female,
            kept=card.has_played(),
            basis=entry.basis,
            rating=entry.rating,
            counted=card.counted,
            uncounted=card.uncounted,
            start=None if held and held.rating else Start("base", entry.rating, games=0),
            rating_change=rating_change,
        )

    def judge(self, rating, female, last_played, list_date):
        if last_played < years_before(list_date, self.parameters.idle_years):
            return Verdict(REMOVED, None, "idle")
        return Verdict(ACTIVE, rating)


SYSTEMS = [Xiangqi(XiangqiParameters())]
