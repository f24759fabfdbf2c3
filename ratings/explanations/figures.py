"""How a working writes its figures."""

from common.templatetags.office import hundredths
from rating_engine.formulas import HALF_POINT
from rating_engine.rulebook import Rulebook


def points(rulebook: Rulebook, halves: int) -> str:
    """Writes a score in the system's own points, as a decimal."""
    return hundredths(HALF_POINT * halves * rulebook.points_for_win)


def share(percent: int) -> str:
    """Writes a share of the points as the tables print it, such as 0.50."""
    return f"{percent // 100}.{percent % 100:02}"


def plus_points(value: int) -> str:
    """Writes whole points that a formula adds, with the sign set apart, such as `− 87`."""
    return plus_hundredths(100 * value)


def plus_hundredths(value: int) -> str:
    sign = "−" if value < 0 else "+"
    return f"{sign} {hundredths(abs(value))}"
