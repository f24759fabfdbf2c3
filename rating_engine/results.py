"""Quick ways to make the two kinds of `Result` that nearly every entrant gets. Arguments follow its fields."""

from collections.abc import Sequence

from rating_engine.values import Counted, Entrant, Factor, Field, Result, Start, Uncounted, build


# fmt: off
def with_change(
    no: int, player: int | None, female: bool, kept: bool, basis: str, rating: int | None, start: Start | None,
    counted: Sequence[Counted], uncounted: Sequence[Uncounted], halves: int, method: str, average: int,
    own: int, difference: int, expectancy: int, expected: int, factors: Sequence[Factor], change: int, rule: str,
) -> Result:
    return build(Result, (
        no, player, female, kept, basis, rating, start, counted, uncounted, halves, method, average,
        own, difference, expectancy, expected, factors, change, rule, None, None, None, None, None,
    ))


def with_first_rating(
    entrant: Entrant, kept: bool, start: Start | None, counted: Sequence[Counted], uncounted: Sequence[Uncounted],
    halves: int, method: str, average: int | None, rule: str,
    performance: tuple[int, int | None, int | None], standard: int | None, field: Field | None,
) -> Result:
    first_rating, percentage, dp = performance
    return build(Result, (
        entrant.no, entrant.player, entrant.female, kept, "unrated", None, start, counted, uncounted, halves, method,
        average, None, None, None, None, (), None, rule, first_rating, standard, percentage, dp, field,
    ))
# fmt: on
