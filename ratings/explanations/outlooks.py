"""What comes next for a player, in sentences."""

from collections.abc import Iterator

from django.utils.translation import gettext

from common.templatetags.office import day
from rating_engine.outlook import Lapse, Outlook
from rating_engine.values import INACTIVE, REMOVED
from ratings.explanations.first_ratings import progress_sentence
from ratings.explanations.steps import sentence_for


def explain_outlook(
    outlook: Outlook, withheld: bool = False, is_removed: bool = False
) -> list[str]:
    """Says what the next list will show, unless that is `withheld`, and when to play by.

    A player who `is_removed` already has no rating to lose or to keep.
    """
    sentences = [] if withheld else list(_next_list(outlook, is_removed))
    if outlook.lapse and not is_removed:
        sentences.append(_play_by(outlook.lapse))
    return [sentence for sentence in sentences if sentence]


def _next_list(outlook: Outlook, is_removed: bool) -> Iterator[str]:
    rulebook = outlook.rulebook
    expected = outlook.expected
    progress = outlook.progress
    figures = {"date": day(outlook.list_date), "rating": expected.rating}
    if expected.status == REMOVED and is_removed:
        yield gettext("As things stand, the list of %(date)s will show no rating.") % figures
    elif expected.status == REMOVED:
        yield gettext("As things stand, the list of %(date)s will remove the rating.") % figures
    elif expected.rating is not None:
        yield gettext("As things stand, the list of %(date)s will show %(rating)s.") % figures
    elif progress and progress.games < progress.needed:
        yield progress_sentence(progress.games, progress.needed)
    elif progress:
        yield sentence_for(rulebook, "pooled-too-low")
    if expected.rule not in ("", "opening"):
        yield sentence_for(rulebook, expected.rule)


def _play_by(lapse: Lapse) -> str:
    if lapse.status == INACTIVE:
        sentence = gettext(
            "To stay active on %(date)s, play in a rated event that ends by %(play_by)s."
        )
    else:
        sentence = gettext(
            "To keep the rating on %(date)s, play in a rated event that ends by %(play_by)s."
        )
    return sentence % {"date": day(lapse.list_date), "play_by": day(lapse.play_by)}
