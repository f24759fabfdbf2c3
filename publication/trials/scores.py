"""How well the office's values and a trial's predicted the same games."""

from dataclasses import dataclass, field

from common.findings import Text, text
from rating_engine.predictions import Accuracy, entry_ratings, predict
from rating_engine.timeline import Timeline
from rating_engine.values import Event, Result


@dataclass
class RatedUnder:
    """An event's results, with the rules that gave them."""

    timeline: Timeline
    results: list[Result]


@dataclass
class TrialScore:
    present: Accuracy = field(default_factory=Accuracy)
    tried: Accuracy = field(default_factory=Accuracy)
    even: Accuracy = field(default_factory=Accuracy)  # Of expecting half a point from every game.

    def add_event(self, event: Event, present: RatedUnder, tried: RatedUnder) -> None:
        """Counts the games whose players both had a rating under both sets of values."""
        present_ratings = entry_ratings(present.results)
        tried_ratings = entry_ratings(tried.results)
        rated = dict.fromkeys(present_ratings.keys() & tried_ratings.keys(), 0)
        games = [game for game in event.games if game.white in rated and game.black in rated]
        self.present.add(predict(games, present_ratings, _cap(present.timeline, event)))
        self.tried.add(predict(games, tried_ratings, _cap(tried.timeline, event)))
        self.even.add(predict(games, rated))

    def __add__(self, other: "TrialScore") -> "TrialScore":
        return TrialScore(
            self.present + other.present, self.tried + other.tried, self.even + other.even
        )

    def verdict(self) -> Text:
        """Says which values predicted better, going by the errors as they are shown."""
        present = self.present.mean_squared_error
        tried = self.tried.mean_squared_error
        if present is None or tried is None:
            return text("No game was played between two rated players, so none can be predicted.")
        errors = {"present": str(present), "tried": str(tried), "games": self.present.games}
        if tried < present:
            return text(
                "The tried values predicted better: an error of %(tried)s against %(present)s. "
                "Games: %(games)s.",
                **errors,
            )
        if tried > present:
            return text(
                "The office's values predicted better: an error of %(present)s against %(tried)s. "
                "Games: %(games)s.",
                **errors,
            )
        return text(
            "Both predicted equally well, with an error of %(present)s. Games: %(games)s.", **errors
        )


def _cap(timeline: Timeline, event: Event) -> int | None:
    return getattr(timeline.on(event.start).parameters, "cap", None)
