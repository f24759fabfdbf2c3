"""Article 5: each entrant's change, or his result towards a first rating."""

from collections.abc import Sequence

from rating_engine.cards import (
    UNRATED_OPPONENT,
    any_played,
    change_from,
    cycles,
    deal,
    factors_by_games,
    performance,
    score_and_average,
)
from rating_engine.results import with_change, with_first_rating
from rating_engine.rulebook import gettext_noop, resumed
from rating_engine.rulebooks.draughts.counting import (
    ZERO_SCORER,
    find_zero_scorers,
    meets_quotas,
    players_left,
    without,
)
from rating_engine.rulebooks.draughts.limits import (
    BASE,
    LOW_K,
    LOW_K_ABOVE,
    RATED_OPPONENTS,
    RESTORED_K,
)
from rating_engine.tables import dp, pd, percentage, rounded
from rating_engine.values import (
    Entrant,
    Event,
    Factor,
    Field,
    Game,
    Holdings,
    RatedEvent,
    Result,
    RuleFinding,
    Start,
)

QUOTA = gettext_noop(
    "Too few players are rated, so only games between rated players count (articles 6(5), 6(6), 6(9))."
)
MATCH = gettext_noop("A match or Scheveningen may have only one unrated player (article 6(8)).")


class Calculation:
    """One event: first who and what counts (D3, D4), then each entrant's figures (D5 to D8)."""

    def __init__(
        self,
        event: Event,
        games: Sequence[Game],
        seats: Sequence[tuple[Entrant, str, int | None]],
        ratings: dict[int, int | None],
    ) -> None:
        self.entrants, self.terms, self.seats, self.ratings = (
            event.entrants,
            event.terms,
            seats,
            ratings,
        )
        self.remarks: list[RuleFinding] = []
        self.cards, self.others = deal(games, self.ratings)
        left = players_left(self.cards, self.others)
        unrated = {no for no in left if self.ratings[no] is None}
        if len(unrated) > 1 and self.terms.format in ("match", "scheveningen"):
            self.remarks.append(RuleFinding("breach", "unrated-in-match", MATCH))

        self.zero_scorers = find_zero_scorers(unrated, self.cards, self.others)
        if self.zero_scorers:
            games = without(self.zero_scorers, games)
            self.cards, self.others = deal(games, self.ratings)
            left = players_left(self.cards, self.others)

        complete = not self.terms.founding and cycles(self.terms, games) > 0
        self.quotas_met = self.terms.founding or meets_quotas(
            self.entrants, left, self.ratings, complete
        )
        self.round_robin = complete and self.quotas_met
        if not self.quotas_met:
            self.remarks.append(RuleFinding("note", "quota", QUOTA))
        if self.round_robin and unrated & left:
            self.cards, self.others = deal(games, self.ratings | self._value_unrated(left))

        # D8: in a founding event, for first ratings alone, the unrated count at their base.
        self.first_cards, self.first_others = self.cards, self.others
        if self.terms.founding:
            bases = {each.no: self.ratings[each.no] or BASE[each.female] for each in self.entrants}
            self.first_cards, self.first_others = deal(games, bases)

    def _value_unrated(self, players: set[int]) -> dict[int, int]:
        """D7, 5(3), in a complete round robin: Ra = Rar − dpa × n/(n+1), and from it each unrated player's Ru."""
        scores = {
            no: [line[2] for line in self.cards[no]]
            + [line[2] for line in self.others.get(no, ()) if line[3] == UNRATED_OPPONENT]
            for no in players
        }
        rated = {no: rating for no in players if (rating := self.ratings[no]) is not None}
        size, dp_total = (
            len(players),
            sum(dp(percentage(sum(scores[no]), len(scores[no]))) for no in rated),
        )
        self.field = Field(size, len(rated), sum(rated.values()), dp_total)
        self.field_average = rounded(
            self.field.rating_total * size - dp_total * (size - 1), len(rated) * size
        )
        self.firsts = {
            no: performance(
                self.field_average, len(scores[no]), sum(scores[no]), share=(size - 1, size)
            )
            for no in players - rated.keys()
        }
        return {no: first[0] for no, first in self.firsts.items()}

    def run(self, holdings: Holdings) -> RatedEvent:
        results, cards, leftovers = [], self.cards, self.others
        method = "round-robin" if self.round_robin else "swiss"
        protects_champion = self.terms.format != "team" and not self.terms.champion_unprotected
        for entrant, basis, rating in self.seats:
            no, player, female, rank, _, _, registered = entrant
            card, others = cards[no], leftovers.get(no, ())
            kept = registered and player is not None and (len(card) > 0 or any_played(others))  # D2
            held, start, own = holdings.get(player or 0), None, rating
            if held and held.rating is not None:
                games_behind = held.games
                if own is None and self.quotas_met:
                    own = held.rating  # G9
            elif own is not None:
                start = resumed(held) or Start("fmjd", own, 0)  # G8, D1
                games_behind = start.games
            if own is None:
                results.append(self._first_rating(entrant, kept))
                continue
            if not card:
                rule = ZERO_SCORER if no in self.zero_scorers else ""
                results.append(
                    Result(no, player, female, kept, basis, rating, start, (), others, rule=rule)
                )
                continue

            halves, average = score_and_average(card)  # D5: ΔR = K × (W − 2 × N × Pd).
            expectancy = pd(own - average)
            if own > LOW_K_ABOVE[female]:
                factors: Sequence[Factor] = ((LOW_K, len(card), halves, "high"),)
            elif held and held.memory.had_low_k:
                factors = ((RESTORED_K, len(card), halves, "was-high"),)
            else:
                factors = factors_by_games(card, halves, games_behind)
            change, rule = change_from(factors, expectancy, 2), ""
            if change < 0 and rank == 1 and protects_champion:
                change, rule = 0, "champion"  # D6
            results.append(
                with_change(
                    no, player, female, kept, basis, rating, start, card, others, halves, method, average,
                    own, own - average, expectancy, 2 * len(card) * expectancy, factors, change, rule,
                )
            )  # fmt: skip
        return RatedEvent(results, self.remarks)

    def _first_rating(self, entrant: Entrant, kept: bool) -> Result:
        """D7."""
        no, founding = entrant.no, self.terms.founding
        card, others = self.first_cards[no], self.first_others.get(no, [])
        met = {line[1] for line in card}
        if self.round_robin and card:
            met -= self.firsts.keys()
        if not self.quotas_met or len(met) < RATED_OPPONENTS:
            rule = (
                ZERO_SCORER
                if no in self.zero_scorers
                else "few-rated-opponents"
                if self.quotas_met
                else "quota"
            )
            others = [*others, *((*line[:3], rule) for line in card)]
            rule = rule if any_played(others) else ""
            return Result(
                no,
                entrant.player,
                entrant.female,
                kept,
                "unrated",
                None,
                None,
                (),
                others,
                rule=rule,
            )
        halves, average = score_and_average(card)
        if self.round_robin:
            method, average, first, field = (
                "first-round-robin",
                self.field_average,
                self.firsts[no],
                self.field,
            )
        else:
            method, first, field = "first-swiss", performance(average, len(card), halves), None
        rule = "founding" if founding else ""
        return with_first_rating(
            entrant, kept, None, card, others, halves, method, average, rule, first, None, field
        )
