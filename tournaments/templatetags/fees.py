"""Template filters about rating fees."""

from django import template

from tournaments.fees import fee_balance
from tournaments.models import Section

register = template.Library()


@register.filter
def outstanding_fee(section: Section) -> str:
    """Writes what the section's tournament still owes, in yuan, or "" if that is not known."""
    assert section.current is not None
    siblings = section.tournament.sections.all()  # The inbox prefetches them, with their payments.
    entries = [entry for sibling in siblings for entry in sibling.fee_payments.all()]
    return str(fee_balance(section, section.current.report, entries).outstanding or "")
