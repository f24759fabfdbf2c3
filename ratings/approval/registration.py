"""A report cannot register anyone: an officer confirms each newcomer's registration (rules D2)."""

from collections.abc import Iterator, Mapping

from accounts.actors import Actor
from common.findings import Finding, text
from players.confirmation import confirm_registrations, mark_unconfirmed
from players.models import Player
from rating_engine.rulebook import Rulebook
from ratings.models import Approval
from tournaments.entrants.identities import Identity

NEWCOMERS = "newcomer-registration"  # The code of the breach.


def check_newcomers(
    rulebook: Rulebook, identities: Mapping[int, Identity], approval: Approval | None
) -> Iterator[Finding]:
    """Yields a breach for newcomers, and one for players whom only a report has added.

    `approval` is the one that a correction replaces.
    """
    if not rulebook.needs_registration:
        return
    numbers = sorted(no for no, identity in identities.items() if identity.kind == "newcomer")
    if numbers:
        message = text(
            "Start numbers %(numbers)s are not in the register, and only registered players are "
            "rated (article %(article)s). A waiver confirms that they were registered on the first "
            "day. Anyone who was not must be entered as a guest.",
            numbers=", ".join(str(no) for no in numbers),
            article=rulebook.clause("unregistered").article,
        )
        yield Finding("breach", NEWCOMERS, message)
    unconfirmed = unconfirmed_players(identities, approval)
    if unconfirmed:
        message = text(
            "Start numbers %(numbers)s came into the register from a report, and only registered "
            "players are rated (article %(article)s). A waiver confirms that they were registered "
            "on the first day. Anyone who was not must be entered as a guest.",
            numbers=", ".join(str(no) for no in sorted(unconfirmed)),
            article=rulebook.clause("unregistered").article,
        )
        yield Finding("breach", NEWCOMERS, message)


def unconfirmed_players(
    identities: Mapping[int, Identity], approval: Approval | None
) -> dict[int, Player]:
    """Returns them by start number. Those in `approval` keep the facts that it copied (G17)."""
    entrants = approval.event.entrants if approval else []
    copied = {entrant.player for entrant in entrants}
    return {
        no: identity.person
        for no, identity in identities.items()
        if identity.person.awaits_confirmation and identity.person.pk not in copied
    }


def settle_registrations(
    actor: Actor, rulebook: Rulebook, added: list[Player], unconfirmed: Mapping[int, Player]
) -> None:
    """Records what an approval says of registration: its waiver confirms it, or nothing does."""
    if rulebook.needs_registration:
        confirm_registrations(actor, [player.pk for player in unconfirmed.values()])
    else:
        mark_unconfirmed([player.pk for player in added])
