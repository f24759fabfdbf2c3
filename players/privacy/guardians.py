"""A guardian's own refusal of consent, which no file or pasted list may overturn."""

from common.findings import Text, text
from players.merged import kept_ids
from players.models import GuardianConsent, Player


def refused_by_guardians() -> set[int]:
    """Returns the ids of the records for which a guardian's latest word is a refusal."""
    declared = list(GuardianConsent.objects.order_by("pk").values_list("player", "consent"))
    kept = kept_ids(player for player, _consent in declared)
    latest = {kept[player]: consent for player, consent in declared}
    return {player for player, consent in latest.items() if consent == Player.Consent.REFUSED}


def refusal_stands(number: str) -> Text:
    return text(
        "A guardian of %(id)s refused consent through the family's link, and that stands. "
        "It can be changed there, or on the player's own record.",
        id=number,
    )
