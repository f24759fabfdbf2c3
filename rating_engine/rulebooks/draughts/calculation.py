"""Article 5: each entrant's change, or their result towards a first rating."""

from collections.abc import Sequence

from rating_engine.cards import Card, make_cards, round_robin_cycles
from rating_engine.formulas import (
    add_up,
    change_by_average,
    change_by_game,
    factors_by_games,
    with_rounding,
)
from rating_engine.rulebook import resumed
from rating_engine.rulebooks.draughts import champion, counting, first_ratings
from rating_engine.rulebooks.draughts.parameters import POINTS_FOR_WIN, DraughtsParameters
from rating_engine.values import (
    NO_RATING,
    Entrant,
    Entries,
    EntryRating,
    Event,
    Factor,
    FirstRating,
    Game,
    Holding,
    Holdings,
    PlayerEntry,
    RatedEvent,
    RatingChange,
    Result,
    RuleFinding,
    Start,
)
from rating_engine.wording import gettext_noop as _

QUOTA_MISSED = RuleFinding(
    "note",
    "quota",
    _(
        "Too few players are rated, so only games between rated players count "
        "(articles 6(5), 6(6), 6(9))."
    ),
)
UNRATED_IN_MATCH = RuleFinding(
    "breach",
    "unrated-in-match",
    _("A match or Scheveningen may have only one unrated player (article 6(8))."),
)


def entry_rating(
    parameters: DraughtsParameters, entrant: Entrant, listed: PlayerEntry | None
) -> EntryRating:
    """Returns the rating on the list in force, or the FMJD one of a player never listed (D1)."""
    if listed is not None and listed.rating is not None:
        return EntryRating("list", listed.rating)
    has_fmjd_rating = entrant.outside and entrant.outside > parameters.floor(entrant.female)
    if has_fmjd_rating and not resumed(listed):
        return EntryRating("fmjd", entrant.outside)
    return NO_RATING


class DraughtsEvent:
    """One event, ready to be rated: making it decides who and what counts (D3, D4, D8)."""

    def __init__(
        self, parameters: DraughtsParameters, event: Event, games: Sequence[Game], in_force: Entries
    ) -> None:
        self.parameters = parameters
        self.entrants = event.entrants
        terms = event.terms
        self.is_founding = terms.founding or parameters.founding == "always"
        self.protects_champion = parameters.champion == "protected" and champion.is_protected(terms)
        self.findings: list[RuleFinding] = []
        self.entries = {
            entrant.no: entry_rating(parameters, entrant, in_force.get(entrant.player or 0))
            for entrant in event.entrants
        }
        self.ratings = ratings = {no: entry.rating for no, entry in self.entries.items()}
        self.cards = make_cards(games, ratings)
        left = counting.players_left(self.cards)
        unrated = {no for no in left if ratings[no] is None}
        if len(unrated) > 1 and terms.format in ("match", "scheveningen"):
            self.findings.append(UNRATED_IN_MATCH)

        # D3: every later rule sees only who is left.
        self.zero_scorers = counting.find_zero_scorers(unrated, self.cards)
        if self.zero_scorers:
            games = counting.exclude_zero_scorers(games, self.zero_scorers)
            self.cards = make_cards(games, ratings)
            left = counting.players_left(self.cards)

        # D4. A founding event skips it, and is rated as a Swiss (D8).
        complete = not self.is_founding and round_robin_cycles(terms, games) > 0
        players = [entrant for entrant in event.entrants if entrant.no in left]
        self.quotas_met = self.is_founding or counting.meets_quotas(
            parameters, players, ratings, round_robin=complete
        )
        if not self.quotas_met:
            self.findings.append(QUOTA_MISSED)
        self.method = "round-robin" if complete and self.quotas_met else "swiss"

        # D5: in a complete round robin, an unrated opponent is valued at their Ru.
        self.round_robin_firsts: dict[int, FirstRating] = {}
        if self.method == "round-robin" and unrated & left:
            firsts = first_ratings.in_round_robin(parameters, left, self.cards, ratings)
            values = {no: first.rating for no, first in firsts.items()}
            self.round_robin_firsts = firsts
            self.cards = make_cards(games, ratings | values)

        # D8: in a founding event the unrated count at their base, for first ratings alone.
        self.first_rating_cards = self.cards
        if self.is_founding:
            with_bases = {
                entrant.no: ratings[entrant.no] or parameters.base(entrant.female)
                for entrant in event.entrants
            }
            self.first_rating_cards = make_cards(games, with_bases)

    def rate(self, holdings: Holdings) -> RatedEvent:
        results = [self._result(each, holdings.get(each.player or 0)) for each in self.entrants]
        return RatedEvent(with_rounding(results, self.parameters.rounding), self.findings)

    def _result(self, entrant: Entrant, held: Holding | None) -> Result:
        entry = self.entries[entrant.no]
        card = self.cards[entrant.no]
        kept = entrant.registered and entrant.player is not None and card.has_played()  # D2
        own = entry.rating
        start = None
        if held is not None and held.rating is not None:
            games_behind = held.games
            if own is None and self.quotas_met:
                own = held.rating  # G9
        elif own is not None:
            start = resumed(held) or Start("fmjd", own, games=0)  # G8, D1
            games_behind = start.games
        if own is None:
            return self._unrated_result(entrant, kept)

        rating_change = None
        rule = ""
        if card.counted:
            had_low_k = held is not None and held.memory.had_low_k
            rating_change = self._change(own, card, entrant.female, games_behind, had_low_k)
            if entrant.rank == 1 and rating_change.change < 0 and self.protects_champion:
                rating_change = rating_change.replace(change=0)
                rule = champion.CHAMPION
        elif entrant.no in self.zero_scorers:
            rule = counting.ZERO_SCORER
        return Result(
            no=entrant.no,
            player=entrant.player,
            female=entrant.female,
            kept=kept,
            basis=entry.basis,
            rating=entry.rating,
            counted=card.counted,
            uncounted=card.uncounted,
            start=start,
            rating_change=rating_change,
            rule=rule,
        )

    def _change(
        self, own: int, card: Card, female: bool, games_behind: int, had_low_k: bool
    ) -> RatingChange:
        """Works out ΔR = K × (W − 2 × N × Pd) (D5)."""
        parameters = self.parameters
        score = add_up(card.counted)
        if own > parameters.high_above(female):
            factors = [Factor(parameters.k_high, score.games, score.halves, "high")]
        elif had_low_k:
            factors = [Factor(parameters.k, score.games, score.halves, "was-high")]
        else:
            new_games_left = parameters.new_games - games_behind
            factors = factors_by_games(
                card.counted, score, new_games_left, parameters.k_new, parameters.k, parameters.k_by
            )
        cap = parameters.cap
        if parameters.expectation == "game":
            return change_by_game(own, card.counted, factors, POINTS_FOR_WIN, cap, self.method)
        return change_by_average(own, score, factors, POINTS_FOR_WIN, cap, self.method)

    def _unrated_result(self, entrant: Entrant, kept: bool) -> Result:
        """Returns an unrated player's result towards a first rating (D7)."""
        card = self.first_rating_cards[entrant.no]
        bar = self._bar_to_first_rating(entrant.no, card)
        if bar:
            card = card.with_none_counted(bar)
            first = None
            rule = bar if card.has_played() else ""
        else:
            first = self.round_robin_firsts.get(entrant.no)
            first = first or first_ratings.in_swiss(self.parameters, card)
            rule = "founding" if self.is_founding else ""
        return Result(
            no=entrant.no,
            player=entrant.player,
            female=entrant.female,
            kept=kept,
            basis=NO_RATING.basis,
            rating=None,
            counted=card.counted,
            uncounted=card.uncounted,
            first=first,
            rule=rule,
        )

    def _bar_to_first_rating(self, no: int, card: Card) -> str:
        """Returns the reason why an unrated player's result does not count, if there is one."""
        if self.quotas_met:
            opponents = {game.opponent for game in card.counted}
            rated_opponents = opponents.difference(self.round_robin_firsts)
            if len(rated_opponents) >= self.parameters.first_opponents:
                return ""
        if no in self.zero_scorers:
            return counting.ZERO_SCORER
        return "few-rated-opponents" if self.quotas_met else "quota"
