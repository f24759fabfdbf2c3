"""Article 6: each entrant's change."""

from rating_engine.cards import in_order_of_play, make_cards, round_robin_cycles
from rating_engine.formulas import HALF_POINT, add_up, capped, change_by_average, change_by_game
from rating_engine.rulebook import resumed
from rating_engine.rulebooks.amateur.parameters import AmateurParameters
from rating_engine.tables import pd, rounded
from rating_engine.values import (
    CountedGame,
    Entrant,
    Entries,
    EntryRating,
    Event,
    Factor,
    Holding,
    Holdings,
    PlayerEntry,
    RatingChange,
    Result,
    Start,
)


def entry_rating(
    parameters: AmateurParameters, entrant: Entrant, listed: PlayerEntry | None
) -> EntryRating:
    """Returns the rating on the list in force, or else the entrant's base (A1)."""
    if listed is not None and listed.rating is not None:
        return EntryRating("list", listed.rating)
    return EntryRating("base", parameters.base(entrant.female, entrant.title))


class AmateurEvent:
    """One event, ready to be rated."""

    def __init__(self, parameters: AmateurParameters, event: Event, in_force: Entries) -> None:
        self.parameters = parameters
        self.entries = {
            entrant.no: entry_rating(parameters, entrant, in_force.get(entrant.player or 0))
            for entrant in event.entrants
        }
        # In amateur chess everybody has a rating.
        self.ratings = {no: entry.rating or 0 for no, entry in self.entries.items()}
        self.entrants = event.entrants
        self.cards = make_cards(in_order_of_play(event.games), self.ratings)
        self.cycles = 0
        if parameters.round_robin == "field":
            self.cycles = round_robin_cycles(event.terms, event.games)
        if self.cycles:
            field = [self.ratings[no] for no, card in self.cards.items() if card.counted]
            self.field_size = len(field)
            self.field_average = rounded(sum(field), len(field))

    def results(self, holdings: Holdings) -> list[Result]:
        return [self._result(each, holdings.get(each.player or 0)) for each in self.entrants]

    def _result(self, entrant: Entrant, held: Holding | None) -> Result:
        basis = self.entries[entrant.no].basis
        own = self.ratings[entrant.no]
        card = self.cards[entrant.no]
        start = None
        if held is None or held.rating is None:
            start = resumed(held) if basis == "list" else None  # G8
            start = start or Start("base", own, games=0)  # A1
        return Result(
            no=entrant.no,
            player=entrant.player,
            female=entrant.female,
            kept=card.has_played(),
            basis=basis,
            rating=own,
            counted=card.counted,
            uncounted=card.uncounted,
            start=start,
            rating_change=self._change(own, card.counted) if card.counted else None,
        )

    def _change(self, own: int, games: list[CountedGame]) -> RatingChange:
        """Works out ΔR = K × (W − We) (A2)."""
        parameters = self.parameters
        score = add_up(games)
        factors = [Factor(parameters.k, score.games, score.halves, "fixed")]
        if not self.cycles:  # 6(2)
            if parameters.expectation == "game":
                return change_by_game(own, games, factors, cap=parameters.cap)
            return change_by_average(own, score, factors, cap=parameters.cap)

        # 6(3): in a complete round robin, We = M × Pd − ½ from the average of all M players.
        difference = capped(own - self.field_average, parameters.cap)
        expectancy = pd(difference)
        expected = self.cycles * (self.field_size * expectancy - HALF_POINT)
        return RatingChange(
            method="whole-field",
            own=own,
            average=self.field_average,
            difference=difference,
            expectancy=expectancy,
            expected=expected,
            halves=score.halves,
            factors=factors,
            change=parameters.k * (HALF_POINT * score.halves - expected),
        )
