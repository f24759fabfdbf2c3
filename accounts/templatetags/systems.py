"""Template filters that depend on the rating system."""

from django import template
from django.utils.translation import gettext

from common.templatetags.office import DASH
from rating_engine import RULEBOOKS

register = template.Library()


@register.filter
def score(halves: int | None, system: str) -> str:
    """Writes a score in the system's points: nine halves are 4½ in chess, and 9 in draughts."""
    if not isinstance(halves, int):
        return DASH
    whole, half = divmod(halves * RULEBOOKS[system].points_for_win, 2)
    return f"{whole or ''}½" if half else str(whole)


@register.filter
def system_title(system: str) -> str:
    return gettext(RULEBOOKS[system].title) if system else DASH
