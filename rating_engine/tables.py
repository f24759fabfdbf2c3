"""The two printed tables (G2), and the office's rounding (G1)."""

from bisect import bisect_left
from functools import cache

# fmt: off
# Table 1: dp for p = .50, .51, … .99. Below .50 it is the negative of dp(1 − p).
DP_FROM_HALF = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
)
# Table 2: the largest difference for which H = .50, .51, … .99.
# Beyond the last, H = 1.00. L is always 1 − H.
ROW_ENDS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on


def rounded(numerator: int, denominator: int) -> int:
    """Returns the nearest integer to a fraction. A half goes up."""
    return (2 * numerator + denominator) // (2 * denominator)


@cache
def pd(difference: int) -> int:
    """Reads table 2: the share of the points that a rating difference predicts, in hundredths."""
    if difference >= 0:
        return 50 + bisect_left(ROW_ENDS, difference)
    return 50 - bisect_left(ROW_ENDS, -difference)


def row_label(difference: int) -> str:
    """Returns the range of differences that is printed on the row of table 2 which `pd` reads."""
    row = bisect_left(ROW_ENDS, abs(difference))
    lowest = ROW_ENDS[row - 1] + 1 if row else 0
    if row == len(ROW_ENDS):
        return f"≥ {lowest}"
    return f"{lowest}–{ROW_ENDS[row]}"


def percentage(halves: int, games: int) -> int:
    """Returns p, the share of the points that was scored, in hundredths."""
    return rounded(50 * halves, games)


@cache
def dp(percent: int) -> int:
    """Reads table 1: the rating difference that p shows. 1.00 and .00 take the nearest rows."""
    row = min(abs(percent - 50), len(DP_FROM_HALF) - 1)
    return DP_FROM_HALF[row] if percent >= 50 else -DP_FROM_HALF[row]
