"""Entering an event that starts within a suspension is a breach (rules G22)."""

from collections.abc import Iterator

from common.findings import Finding, text
from players.suspensions import suspended_on
from rating_engine.values import Event
from ratings.models import Approval

SUSPENDED = "suspended"  # The code of the breach.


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
