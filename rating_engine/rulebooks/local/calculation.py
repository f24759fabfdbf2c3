"""Articles 7 and 8: each entrant's first rating or change."""

from datetime import date
from operator import attrgetter

from rating_engine.cards import UNRATED_OPPONENT, Card, in_order_of_play, make_cards
from rating_engine.formulas import (
    Score,
    add_up,
    change_by_average,
    change_by_game,
    factors_by_games,
    rating_from_score,
)
from rating_engine.rulebook import resumed
from rating_engine.rulebooks.local.parameters import LocalParameters
from rating_engine.values import (
    NO_RATING,
    CountedGame,
    Entrant,
    Entries,
    EntryRating,
    Event,
    FirstRating,
    Holding,
    Holdings,
    PlayerEntry,
    Result,
    Start,
    Terms,
)


def entry_rating(
    parameters: LocalParameters, entrant: Entrant, listed: PlayerEntry | None
) -> EntryRating:
    """Returns the national rating, or else the one on the list in force (L1)."""
    if entrant.outside and entrant.outside > parameters.ceiling_province:
        return EntryRating("national", entrant.outside)
    if listed is not None and listed.rating is not None:
        return EntryRating("list", listed.rating)
    return NO_RATING


def unlisted_rating(held: Holding | None, start: date) -> int | None:
    """Returns a first rating from an event that ended before `start` (L1, article 8)."""
    first = held.memory.first if held else None
    if first and first.end < start < (first.until or date.max):
        return first.rating
    return None


def standard_of(parameters: LocalParameters, terms: Terms) -> int | None:
    """Returns Cm: the officer's (7(6)), the level's (7(4)), or the annex's (7(7))."""
    return terms.cm or parameters.standards.get(terms.level) or parameters.annex.get(terms.annex)


def is_short(parameters: LocalParameters, terms: Terms) -> bool:
    return terms.rounds < parameters.first_rounds


def is_fast(parameters: LocalParameters, terms: Terms) -> bool:
    return (terms.minutes or 0) + terms.increment < parameters.first_minutes


class LocalEvent:
    """One event, ready to be rated."""

    def __init__(
        self, parameters: LocalParameters, event: Event, in_force: Entries, holdings: Holdings
    ) -> None:
        self.parameters = parameters
        self.event = event
        self.holdings = holdings
        self.standard = standard_of(parameters, event.terms)
        self.entries = {}
        for entrant in event.entrants:
            player = entrant.player or 0
            entry = entry_rating(parameters, entrant, in_force.get(player))
            if entry.rating is None:
                first_rating = unlisted_rating(holdings.get(player), event.start)
                if first_rating is not None:
                    entry = EntryRating("first", first_rating)
            self.entries[entrant.no] = entry
        ratings = {no: entry.rating for no, entry in self.entries.items()}
        self.cards = make_cards(in_order_of_play(event.games), ratings)

    def results(self) -> list[Result]:
        return [self._result(entrant) for entrant in self.event.entrants]

    def _result(self, entrant: Entrant) -> Result:
        entry = self.entries[entrant.no]
        held = self.holdings.get(entrant.player or 0)
        if entry.basis == "national":
            return _national_result(entrant, entry)
        start = None
        if held is not None and held.rating is None and entry.rating is not None:
            start = resumed(held)  # G8: an adjustment has removed the player since.
        holder = start or held
        if holder is None or holder.rating is None:
            return self._first_rating(entrant)

        # L3: over the games against rated opponents.
        parameters = self.parameters
        card = self.cards[entrant.no]
        rating_change = None
        rule = ""
        if card.counted:
            own = entry.rating or holder.rating  # G9: the player may have gained a rating since.
            score = add_up(card.counted)
            new_games_left = parameters.new_games - holder.games
            factors = factors_by_games(
                card.counted, score, new_games_left, parameters.k_new, parameters.k, parameters.k_by
            )
            if parameters.expectation == "game":
                rating_change = change_by_game(own, card.counted, factors, cap=parameters.cap)
                widest = max(abs(own - game.rating) for game in card.counted)
            else:
                rating_change = change_by_average(own, score, factors, cap=parameters.cap)
                widest = abs(own - score.average)
            if parameters.cap is not None and widest > parameters.cap:
                rule = "capped"
        return Result(
            no=entrant.no,
            player=entrant.player,
            female=entrant.female,
            kept=card.has_played(),
            basis=entry.basis,
            rating=entry.rating,
            counted=card.counted,
            uncounted=card.uncounted,
            start=start,
            rating_change=rating_change,
            rule=rule,
        )

    def _first_rating(self, entrant: Entrant) -> Result:
        """Works out Rp over all of an unrated player's played games (L2, article 7(5))."""
        card = _against_standard(self.cards[entrant.no], self.standard or 0)
        first = None
        start = None
        rule = ""
        if card.counted:
            score = add_up(card.counted)
            figure = rating_from_score(score, self.parameters.first_bonus)
            rule = self._bar_to_first_rating(score, figure.rating)
            if rule:
                card = card.with_none_counted(rule)
            else:
                start = Start("first", figure.rating, score.games)
                first = FirstRating(
                    method="first-standard",
                    rating=figure.rating,
                    halves=score.halves,
                    percentage=figure.percentage,
                    dp=figure.dp,
                    standard=self.standard,
                )
        return Result(
            no=entrant.no,
            player=entrant.player,
            female=entrant.female,
            kept=card.has_played(),
            basis=NO_RATING.basis,
            rating=None,
            counted=card.counted,
            uncounted=card.uncounted,
            start=start,
            first=first,
            rule=rule,
        )

    def _bar_to_first_rating(self, score: Score, rating: int) -> str:
        """Returns the reason why this score gives no first rating, if there is one (L2)."""
        if is_short(self.parameters, self.event.terms):
            return "short-event"
        if is_fast(self.parameters, self.event.terms):
            return "fast-event"
        if self.standard is None:
            return "no-standard"
        if score.games < self.parameters.first_games:
            return "few-games"
        if score.halves == 0:
            return "no-points"
        if rating < self.parameters.first_lowest:
            return "too-low"
        return ""


def _against_standard(card: Card, standard: int) -> Card:
    """Returns the card with every played game counted against Cm, whoever the opponent was."""
    counted = [
        CountedGame(game.round, game.opponent, game.halves, standard) for game in card.counted
    ]
    if not card.uncounted:
        return Card(counted, [])
    uncounted = []
    for game in card.uncounted:
        if game.reason == UNRATED_OPPONENT:
            counted.append(CountedGame(game.round, game.opponent, game.halves, standard))
        else:
            uncounted.append(game)
    counted.sort(key=attrgetter("round", "opponent", "halves"))
    return Card(counted, uncounted)


def _national_result(entrant: Entrant, entry: EntryRating) -> Result:
    """Returns the result of a nationally rated player, for whom nothing is kept (L1)."""
    return Result(
        no=entrant.no,
        player=entrant.player,
        female=entrant.female,
        kept=False,
        basis=entry.basis,
        rating=entry.rating,
        counted=[],
        uncounted=[],
        rule="national",
    )
