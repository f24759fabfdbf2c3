"""Age groups, such as U9. They go by the birth year alone: a finer rule would give dates away."""

import re

from common.findings import Refusal, text

AGE_GROUP = "^U([6-9]|[1-9][0-9])$"
USUAL_AGE_GROUPS = [f"U{age}" for age in range(6, 21)]


def parse_age_group(typed: str) -> str:
    group = typed.strip().upper()
    if not re.fullmatch(AGE_GROUP, group):
        raise Refusal(text("An age group is from U6 to U99, such as U9."))
    return group


def first_birth_year(age_group: str, year: int) -> int:
    """Returns the earliest birth year in a group: U10 is whoever turns 10 or less in `year`."""
    return year - int(age_group.removeprefix("U"))
