"""A draft's facts: those that it inherits, their checks, and their copy on the section."""

import msgspec

from accounts.actors import Actor
from tournaments.access import (
    authority_for,
)
from tournaments.fees import set_fee_marks
from tournaments.identity_cards import refuse_identity_cards
from tournaments.models import Section, Submission
from tournaments.report import Reading, Report
from tournaments.submissions.naming import full_name
from tournaments.validation.contradictions import MAX_TEXT

State = Section.State
# The fields of a report that a new file never takes from the version before.
NEVER_INHERITED = {"players", "games", "stages", "chief_arbiter_signed", "pairing_officer_signed"}
# The requests to the officer, which a correction by a whole report takes back by leaving them out.
REQUESTS = {"founding", "cm", "annex"}


def with_checked_authority(actor: Actor, report: Report) -> Report:
    """Returns the report with its authority's full path, or the actor's if it names none.

    Every report passes here before it is stored, so a typed identity-card number is refused too.
    """
    refuse_identity_cards(report)
    return msgspec.structs.replace(report, authority=authority_for(actor, report.authority).path)


def copy_facts_to_section(actor: Actor, section: Section, report: Report) -> None:
    """Saves the section with the report's name, dates, level and authority."""
    section.name = " ".join((report.name or "").split())[:MAX_TEXT]
    section.start = report.start
    section.end = report.end
    section.level = report.level or ""
    set_fee_marks(section, report)
    section.authority = authority_for(actor, report.authority)
    section.save()
    if not section.title and section.tournament.name != section.name:
        section.tournament.name = section.name
        section.tournament.save(update_fields=["name"])


def with_inherited_facts(reading: Reading, section: Section, previous: Submission | None) -> Report:
    """Returns the report with what it lacks from `previous`, or else from the announcement."""
    earlier = previous.report if previous else section.announcement or Report()
    inheritable = set(Report.__struct_fields__) - NEVER_INHERITED
    if reading.is_whole and section.state == State.APPROVED:
        inheritable -= REQUESTS
    facts = {}
    for field in inheritable:
        value = getattr(reading.report, field)
        if value is None or value is False:
            facts[field] = getattr(earlier, field)
    facts["system"] = section.system
    if section.state == State.ANNOUNCED:
        # The public knows it by this name, whatever the file's title.
        facts["name"] = full_name(section.tournament.name, section.title)
    elif section.title and section.state != State.APPROVED:
        facts["name"] = earlier.name  # It is renamed with its tournament.
    return msgspec.structs.replace(reading.report, **facts)
