"""A report cannot register anyone: an officer confirms each newcomer's registration (rules D2)."""

from collections.abc import Iterator, Mapping

from common.findings import Finding, text
from rating_engine.rulebook import Rulebook
from tournaments.entrants.identities import Identity

NEWCOMERS = "newcomer-registration"  # The code of the breach.


def check_newcomers(rulebook: Rulebook, identities: Mapping[int, Identity]) -> Iterator[Finding]:
    """Yields a breach that lists every newcomer, if the regulation rates only the registered."""
    numbers = sorted(no for no, identity in identities.items() if identity.kind == "newcomer")
    if numbers and rulebook.needs_registration:
        message = text(
            "Start numbers %(numbers)s are not in the register, and only registered players are "
            "rated (article %(article)s). A waiver confirms that they were registered on the first "
            "day. Anyone who was not must be entered as a guest.",
            numbers=", ".join(str(no) for no in numbers),
            article=rulebook.clause("unregistered").article,
        )
        yield Finding("breach", NEWCOMERS, message)
