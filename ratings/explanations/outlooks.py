"""What comes next for a player, in sentences."""

from collections.abc import Iterator

from django.utils.translation import gettext

from common.templatetags.office import day
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from rating_engine.rulebook import Rulebook
from rating_engine.values import INACTIVE, REMOVED
from ratings.explanations.first_ratings import progress_sentence
from ratings.explanations.steps import reason


def explain_outlook(system: str, outlook: Outlook, withheld: bool = False) -> list[str]:
    """`withheld` leaves out the expected rating (rules L5)."""
    sentences = [] if withheld else list(_next_list(RULEBOOKS[system], outlook))
    if lapse := outlook.lapse:
        if lapse.status == INACTIVE:
            sentence = gettext(
                "To stay active on %(date)s, play in a rated event that ends by %(play_by)s."
            )
        else:
            sentence = gettext(
                "To keep the rating on %(date)s, play in a rated event that ends by %(play_by)s."
            )
        sentences.append(sentence % {"date": day(lapse.list_date), "play_by": day(lapse.play_by)})
    return list(filter(None, sentences))


def _next_list(rulebook: Rulebook, outlook: Outlook) -> Iterator[str]:
    expected = outlook.expected
    figures = {"date": day(outlook.list_date), "rating": expected.rating}
    if expected.status == REMOVED:
        yield gettext("As things stand, the list of %(date)s will remove the rating.") % figures
    elif expected.rating is not None:
        yield gettext("As things stand, the list of %(date)s will show %(rating)s.") % figures
    elif outlook.progress:
        games, needed = outlook.progress
        yield (
            progress_sentence(games, needed)
            if games < needed
            else reason(rulebook, "pooled-too-low")
        )
    if expected.rule not in ("", "opening"):
        yield reason(rulebook, expected.rule)
