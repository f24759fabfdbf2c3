"""The calculator's question, put to the engine as a small Swiss event in which only one player's result matters."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rating_engine.cards import NEW_PLAYER_GAMES
from rating_engine.period import Period
from rating_engine.rulebook import Rulebook
from rating_engine.values import ACTIVE, Entrant, Event, Game, PlayerEntry, Result, Terms

ASKER = 1
BYSTANDERS = (
    4  # Rated players who meet only each other, so that the event passes the quota of rules D4.
)
BYSTANDER_RATING = 2100
QUALIFYING = Terms(rounds=9, minutes=90, increment=30)


class Question(NamedTuple):
    rulebook: Rulebook
    rating: int | None
    opponents: Sequence[int | None]
    female: bool = False
    games_behind: int = NEW_PLAYER_GAMES
    title: str = ""
    level: str = ""
    annex: str = ""


class Outcome(NamedTuple):
    result: Result
    entry: PlayerEntry  # On the next list, if this were his only event.


class Answer(NamedTuple):
    """It has two outcomes where K falls within the event (rules G10): with the wins last, and with them first."""

    halves: int
    outcomes: list[Outcome]


def answer(question: Question, halves: int, today: date) -> Answer:
    wins, draws = divmod(halves, 2)
    scores = [2] * wins + [1] * draws + [0] * (len(question.opponents) - wins - draws)
    worst, best = _rate(question, scores[::-1], today), _rate(question, scores, today)
    return Answer(halves, [best] if worst.result.change == best.result.change else [worst, best])


def _rate(question: Question, scores: Sequence[int], today: date) -> Outcome:
    others = dict(enumerate([*question.opponents, *[BYSTANDER_RATING] * BYSTANDERS], ASKER + 1))
    listed = {
        no: PlayerEntry(ACTIVE, rating, NEW_PLAYER_GAMES, today)
        for no, rating in others.items()
        if rating
    }
    if question.rating:
        listed[ASKER] = PlayerEntry(
            ACTIVE, question.rating, question.games_behind, today, question.female
        )
    entrants = [
        Entrant(ASKER, ASKER, question.female, title=question.title),
        *(Entrant(no, no) for no in others),
    ]
    games = [Game(number, ASKER, ASKER + number, halves) for number, halves in enumerate(scores, 1)]
    games += [Game(1, no, no + 1, 1) for no in list(others)[-BYSTANDERS::2]]
    terms = QUALIFYING._replace(level=question.level, annex=question.annex)
    period = Period(question.rulebook, listed)
    result = period.rate(Event(0, today, today, terms, entrants, games), listed).results[0]
    return Outcome(result, period.close(question.rulebook.list_after(today))[ASKER])
