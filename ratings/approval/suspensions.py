"""The breaches of rules G22: a suspended entrant, and games that were annulled."""

from collections.abc import Iterator

from common.findings import Finding, text
from players.suspensions import annulled_on, suspended_on
from rating_engine.values import Event
from ratings.models import Approval

# The codes of the breaches.
SUSPENDED = "suspended"
ANNULLED = "annulled"


def check_suspensions(event: Event, approval: Approval | None) -> Iterator[Finding]:
    """Yields a breach if any entrant is suspended on the first day. It gives no reason.

    A suspension that was entered after approval does not hold up the event's corrections.
    """
    numbers = {entrant.player: entrant.no for entrant in event.entrants if entrant.player}
    suspended = suspended_on(event.start, numbers)
    if approval and approval.start == event.start and SUSPENDED not in approval.reasons:
        suspended -= {entrant.player for entrant in approval.event.entrants}
    if suspended:
        message = text(
            "Start numbers %(numbers)s were suspended on the event's first day (rule G22).",
            numbers=", ".join(str(no) for no in sorted(numbers[player] for player in suspended)),
        )
        yield Finding("breach", SUSPENDED, message)


def check_annulments(event: Event) -> Iterator[Finding]:
    """Yields a breach if the event would rate games that an annulment covers.

    Annulling marks only approved events, so this catches a report that was waiting, one that is
    sent later, and a correction made from the original file.
    """
    rated = {no for game in event.games if not game.excluded for no in (game.white, game.black)}
    numbers = {each.player: each.no for each in event.entrants if each.player and each.no in rated}
    annulled = annulled_on(event.start, numbers)
    if annulled:
        message = text(
            "The games of start numbers %(numbers)s have been annulled (rule G22). "
            "Mark them as not to be rated.",
            numbers=", ".join(str(no) for no in sorted(numbers[player] for player in annulled)),
        )
        yield Finding("breach", ANNULLED, message)
