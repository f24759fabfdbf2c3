"""Template filters about rating fees."""

from django import template

from tournaments.fees import fee_balance
from tournaments.models import Section

register = template.Library()


@register.filter
def outstanding_fee(section: Section) -> str:
    """Writes what a reported section still owes, in yuan, or "" if that is not known."""
    assert section.current is not None
    return str(fee_balance(section, section.current.report).outstanding or "")
