"""An authority's level, which decides whether the public sees it.

A unit is private, since it may be a child's school. So a place counts as a unit unless it is an
official division or an officer has confirmed another level.
"""

from accounts.models import Authority
from accounts.places.divisions import official_level

Level = Authority.Level


def levels_down_to(level: str) -> list[str]:
    """Returns the levels from the national one down to this one."""
    return Level.values[: Level.values.index(level) + 1]


def levels_below(parent: Authority) -> list[str]:
    """Returns the levels that an authority directly below `parent` may have, the highest first."""
    lower = [level for level in Level.values if level not in levels_down_to(parent.level)]
    return lower or [Level.UNIT]


def guess_level(authority: Authority, parent: Authority) -> None:
    """Sets the level of a place that no officer has given one. Does not save."""
    # Only the national office adds beside the provinces, and is told how that ranks.
    level = official_level(authority.path) if parent.path else Level.PROVINCE
    possible = levels_below(parent)
    if level and level in possible:
        authority.level = level
        authority.awaits_level = False
    else:
        authority.level = Level.UNIT
        authority.awaits_level = parent.awaits_level or possible != [Level.UNIT]


def place_below(authority: Authority, parent: Authority) -> None:
    """Sets an authority's parent, and what the public sees of its path. Does not save."""
    authority.parent = parent
    is_private = authority.level == Level.UNIT
    authority.public_path = parent.public_path if is_private else authority.path
