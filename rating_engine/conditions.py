"""The conditions that several regulations set for an event. Each passes in its own figures."""

import re
from collections.abc import Iterator

from rating_engine.common_parameters import AssociationParameters
from rating_engine.values import Paperwork, RuleFinding, Terms
from rating_engine.wording import gettext_noop as _

MISSING_RULES = "event-rules"  # The code of that breach.


def check_rounds(terms: Terms, players: int, minimum: int, article: str) -> Iterator[RuleFinding]:
    if terms.rounds < minimum:
        template = _(
            "%(players)s players need at least %(minimum)s rounds, and this event has %(rounds)s "
            "(article %(article)s)."
        )
        values: dict[str, int | str] = {
            "players": players,
            "minimum": minimum,
            "rounds": terms.rounds,
            "article": article,
        }
        yield RuleFinding("breach", "rounds", template, values)


def check_time(terms: Terms, limit: AssociationParameters, article: str) -> Iterator[RuleFinding]:
    if terms.minutes is None:
        yield RuleFinding("breach", "time", _("The time control is not given."))
        return
    least_minutes = limit.minutes
    if terms.increment >= limit.increment:
        least_minutes = limit.minutes_with_increment
    if terms.minutes < least_minutes:
        template = _(
            "Each side needs %(flat)s minutes, or %(minutes)s with %(increment)s seconds a move "
            "(article %(article)s)."
        )
        values: dict[str, int | str] = {
            "flat": limit.minutes,
            "minutes": limit.minutes_with_increment,
            "increment": limit.increment,
            "article": article,
        }
        yield RuleFinding("breach", "time", template, values)


def check_program(paperwork: Paperwork, article: str) -> Iterator[RuleFinding]:
    """Checks the pairing program. Any named one passes until the office lists some (G19)."""
    accepted = paperwork.accepted_programs
    if not _letters(paperwork.program):
        template = _("The pairing program is not named (article %(article)s).")
        yield RuleFinding("breach", "program", template, {"article": article})
    elif accepted and not any(_is_version_of(paperwork.program, name) for name in accepted):
        template = _(
            "%(program)s is not a pairing program that the office accepts (article %(article)s)."
        )
        values = {"program": paperwork.program, "article": article}
        yield RuleFinding("breach", "program", template, values)


def check_deadline(paperwork: Paperwork, days: int, article: str) -> Iterator[RuleFinding]:
    """Checks that the report came in time (G14)."""
    if paperwork.days_taken > days:
        template = _(
            "The report came %(days)s days after the event; %(limit)s are allowed "
            "(article %(article)s)."
        )
        values: dict[str, int | str] = {
            "days": paperwork.days_taken,
            "limit": days,
            "article": article,
        }
        yield RuleFinding("breach", "late", template, values)


def _is_version_of(named: str, accepted: str) -> bool:
    """Tells whether two names are one program: `swiss manager 15` is `Swiss-Manager`."""
    pattern = re.escape(_letters(accepted)) + r"($|(v|ver|version|build)?\d)"
    return re.match(pattern, _letters(named)) is not None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
