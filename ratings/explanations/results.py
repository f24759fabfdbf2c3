"""The working of one entrant's result in one event."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from operator import attrgetter

from django.utils.translation import gettext

from accounts.templatetags.systems import score
from common.templatetags.office import DASH, hundredths, signed_hundredths
from rating_engine.rulebook import Rulebook
from rating_engine.values import CountedGame, Result, UncountedGame
from ratings.explanations.changes import change_steps
from ratings.explanations.figures import points
from ratings.explanations.first_ratings import first_rating_steps
from ratings.explanations.steps import (
    Explanation,
    GameLine,
    LeftOut,
    Step,
    cite,
    sentence_for,
    step_for,
    withheld_sentence,
)

Names = Mapping[int, str]  # By start number.


def explain_result(
    rulebook: Rulebook,
    result: Result,
    names: Names,
    withheld: Collection[int] = (),
    start: date | None = None,
) -> Explanation:
    """Explains a result by the rulebook of its event's first day, which is `start`.

    `withheld` has the start numbers whose ratings are not public (rules L5). Such a rating could be
    worked out from the change or the average, so only the games are given.
    """
    system = rulebook.system
    uses_ratings = result.average is not None
    games = []
    for game in result.counted:
        line = _game_line(system, game, names)
        if uses_ratings:
            line = line._replace(rating=DASH if game.opponent in withheld else str(game.rating))
        games.append(line)
    left_out = _left_out(rulebook, result, names)

    met_withheld = uses_ratings and any(game.opponent in withheld for game in result.counted)
    if result.no in withheld or met_withheld:
        return Explanation(system, withheld_sentence(), games=games, left_out=left_out, day=start)
    steps = list(_steps(rulebook, result))
    return Explanation(system, summary_of(rulebook, result), steps, games, left_out, day=start)


def summary_of(rulebook: Rulebook, result: Result) -> str:
    """Returns a result in one sentence."""
    if _is_unregistered(rulebook, result):
        return sentence_for(rulebook, "unregistered")
    if result.rating_change:
        sentence = gettext(
            "Scored %(score)s where %(expected)s was expected: the change is %(change)s."
        )
        return sentence % {
            "score": points(rulebook, result.halves),
            "expected": hundredths(result.expected),
            "change": signed_hundredths(result.change),
        }
    if result.first is None:
        return sentence_for(rulebook, result.rule or "no-games") or result.rule
    if rulebook.pools_first_ratings:
        sentence = gettext("A result of %(rating)s counts towards a first rating.")
    else:
        sentence = gettext("The first rating is %(rating)s.")
    return sentence % {"rating": result.first.rating}


def _game_line(system: str, game: CountedGame | UncountedGame, names: Names) -> GameLine:
    name = names.get(game.opponent) or gettext("No. %(no)s") % {"no": game.opponent}
    return GameLine(game.round, game.opponent, name, score(game.halves, system))


def _left_out(rulebook: Rulebook, result: Result, names: Names) -> list[LeftOut]:
    by_reason = defaultdict(list)
    for game in sorted(result.uncounted, key=attrgetter("round", "opponent", "halves")):
        by_reason[game.reason].append(_game_line(rulebook.system, game, names))
    return [
        LeftOut(sentence_for(rulebook, reason) or reason, cite(rulebook, reason), games)
        for reason, games in by_reason.items()
    ]


def _is_unregistered(rulebook: Rulebook, result: Result) -> bool:
    return rulebook.needs_registration and not result.kept and bool(result.counted)


def _steps(rulebook: Rulebook, result: Result) -> Iterator[Step]:
    label = gettext("Rating used")
    if result.rating is not None:
        yield step_for(rulebook, result.basis, label, result.rating)
    elif result.rating_change:
        yield step_for(rulebook, "in-between", label, result.rating_change.own)
    else:
        yield step_for(rulebook, result.basis, label, DASH)
    if result.kept and result.start and result.start.origin == "resumed":
        yield step_for(rulebook, "resumed", gettext("Starting rating (Ro)"), result.start.rating)

    if result.rating_change:
        yield from change_steps(rulebook, result, result.rating_change)
    elif result.first:
        yield from first_rating_steps(rulebook, result.first, len(result.counted))
        what_follows = sentence_for(rulebook, result.first.method)
        if result.kept and what_follows:
            yield Step(gettext("What follows"), sentence=what_follows)

    if rulebook.joins_two_games and result.counted:
        yield step_for(rulebook, "two-game-rounds", gettext("Double games"))
    already_explained = {"", "capped", result.basis, *(game.reason for game in result.uncounted)}
    if result.rule not in already_explained:
        yield step_for(rulebook, result.rule, gettext("Special rule"))
    if _is_unregistered(rulebook, result):
        yield step_for(rulebook, "unregistered", gettext("Special rule"))
