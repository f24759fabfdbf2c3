"""Puts the calculator's question to the engine, as a small Swiss event around one player."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rating_engine.period import Period
from rating_engine.timeline import Timeline
from rating_engine.values import ACTIVE, WIN, Entrant, Event, Game, PlayerEntry, Result, Terms

ASKER = 1  # The key and start number of the player who asks.
BYSTANDER_RATING = 2100
QUALIFYING_TERMS = Terms(rounds=99, minutes=999)  # Above any limit that can be set.


class WhatIf(NamedTuple):
    """The calculator's question, without the score."""

    timeline: Timeline
    rating: int | None
    opponents: Sequence[int | None]
    games_behind: int
    female: bool = False
    title: str = ""
    level: str = ""
    annex: str = ""


class Prediction(NamedTuple):
    result: Result
    entry: PlayerEntry  # On the next list, if this were the player's only event.


class ScorePrediction(NamedTuple):
    """What one score would do.

    Where K falls within the event (rules G10) it has two outcomes: the wins last, and them first.
    """

    halves: int
    outcomes: list[Prediction]


def predict(question: WhatIf, halves: int, today: date) -> ScorePrediction:
    wins, draws = divmod(halves, WIN)
    losses = len(question.opponents) - wins - draws
    wins_first = [WIN] * wins + [1] * draws + [0] * losses
    best = _rate(question, wins_first, today)
    worst = _rate(question, wins_first[::-1], today)
    if worst.result.change == best.result.change:
        return ScorePrediction(halves, [best])
    return ScorePrediction(halves, [worst, best])


def _rate(question: WhatIf, scores: Sequence[int], today: date) -> Prediction:
    # Rated players who meet only each other, so that the event passes the quota of rules D4.
    pairs = question.timeline.on(today).quota_rated
    ratings = [*question.opponents, *[BYSTANDER_RATING] * (2 * pairs)]
    others = dict(enumerate(ratings, ASKER + 1))
    listed = {
        no: PlayerEntry(ACTIVE, rating, games=0, last_played=today)
        for no, rating in others.items()
        if rating
    }
    if question.rating:
        listed[ASKER] = PlayerEntry(
            ACTIVE, question.rating, question.games_behind, today, female=question.female
        )
    entrants = [Entrant(no=ASKER, player=ASKER, female=question.female, title=question.title)]
    entrants += [Entrant(no=no, player=no) for no in others]
    games = [
        Game(round=number, white=ASKER, black=ASKER + number, halves=halves)
        for number, halves in enumerate(scores, 1)
    ]
    bystanders = list(others)[len(question.opponents) :]
    games += [Game(round=1, white=no, black=no + 1, halves=1) for no in bystanders[::2]]
    terms = QUALIFYING_TERMS.replace(level=question.level, annex=question.annex)
    event = Event(key=0, start=today, end=today, terms=terms, entrants=entrants, games=games)

    period = Period(question.timeline, listed)
    result = period.rate(event, listed).results[0]
    next_list = period.close(question.timeline.list_after(today))
    return Prediction(result, next_list[ASKER])
