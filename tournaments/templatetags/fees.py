"""Template filters about rating fees."""

from django import template

from tournaments.fees import fee_balance
from tournaments.models import Tournament

register = template.Library()


@register.filter
def outstanding_fee(tournament: Tournament) -> str:
    """Writes what a reported tournament still owes, in yuan, or "" if that is not known."""
    assert tournament.current is not None
    return str(fee_balance(tournament, tournament.current.report).outstanding or "")
