"""The facts of an event, as people read them."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.places.regions import display_path
from tournaments.report import Report

FORMATS = {
    "swiss": _("Swiss"),
    "round-robin": _("Round robin"),
    "team": _("Team event"),
    "match": _("Match"),
    "scheveningen": _("Scheveningen"),
}
LEVELS = {
    "international": _("International"),
    "national": _("National"),
    "province": _("Province"),
    "city": _("City"),
    "county": _("County"),
    "unit": _("Unit"),
}
FACT_LABELS = {
    "name": _("Event name"),
    "start": _("First day"),
    "end": _("Last day"),
    "format": _("Format"),
    "level": _("Level"),
    "rounds": _("Rounds"),
    "minutes": _("Minutes for each player"),
    "increment": _("Seconds added a move"),
    "stages": _("Stages"),
    "place": _("Venue"),
    "authority": _("Authority"),
    "annex": _("National event in the annex"),
    "cm": _("Requested standard (Cm)"),
    "founding": _("Requested as a founding event"),
    "program": _("Pairing program"),
    "organiser": _("Organiser"),
    "organiser_qualified": _("The organiser is a qualified legal entity"),
    "entry_fees": _("Entry fees collected (yuan)"),
    "chief_arbiter": _("Chief arbiter"),
    "chief_arbiter_signed": _("The chief arbiter has checked and signed"),
    "pairing_officer": _("Chief pairing officer"),
    "pairing_officer_signed": _("The chief pairing officer has checked and signed"),
}


def format_fact(report: Report, fact: str) -> str:
    """Returns one field of the report as text in the reader's language."""
    value = getattr(report, fact)
    if value is None:
        return ""
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if fact == "authority":
        return display_path(value)
    if fact == "format":
        return str(FORMATS.get(value, value))
    if fact == "level":
        return str(LEVELS.get(value, value))
    return str(value)


def stated_facts(report: Report) -> list[tuple[str, str]]:
    """Returns the label and value of each fact given. Only for the desks: some are private."""
    blank = Report()
    return [
        (str(label), format_fact(report, fact))
        for fact, label in FACT_LABELS.items()
        if getattr(report, fact) != getattr(blank, fact)
    ]
