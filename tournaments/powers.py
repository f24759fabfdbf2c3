"""Who decides about a section (rules G20).

An obstacle is a sentence that says who can, and is None if the actor can. These functions take it
that the section is within the actor's authority and systems; those named `require_` check that.
"""

from django.db.models import Q

from accounts.actors import PERMISSION_NEEDED, Actor, NotPermitted
from accounts.models import Permission
from common.findings import Text, text
from rating_engine import RULEBOOKS
from tournaments.models import Section, Submission

# Lowest first. The national office answers for international events too.
LEVEL_RANKS = {"unit": 0, "county": 1, "city": 2, "province": 3, "national": 4, "international": 4}

ASSOCIATIONS_WORK = text(
    "These ratings are the association's own work. Only the national office, or an officer to "
    "whom it has delegated that, can approve or correct their events (rule G20)."
)
ASSOCIATIONS_FEE = text(
    "Only the national office, or an officer to whom it has delegated that, can record this fee "
    "(rule G20)."
)
LEVEL_TOO_HIGH = text(
    "The event's level is above that of your authority. It needs an officer at its level or "
    "higher (rule G20)."
)
OWN_REPORT = text(
    "This is your own report, so another officer must waive its breaches and take its decisions "
    "(rule G20)."
)


def obstacle_in_system(actor: Actor, system: str) -> Text | None:
    """Says why the actor may not rule on any of the system's reports or change its history."""
    if not actor.holds(Permission.APPROVAL):
        return PERMISSION_NEEDED[Permission.APPROVAL]
    is_reserved = RULEBOOKS[system].is_associations_work
    if is_reserved and not actor.acts_for_association(Permission.APPROVAL):
        return ASSOCIATIONS_WORK
    return None


def obstacle_to_deciding(actor: Actor, system: str, level: str | None) -> Text | None:
    """Says why the actor may not approve or correct an event of that system and level."""
    obstacle = obstacle_in_system(actor, system)
    if obstacle is None and level in _levels_above(actor):
        return LEVEL_TOO_HIGH
    return obstacle


def obstacle_to_waiving(actor: Actor, submission: Submission) -> Text | None:
    """Says why the actor may not waive a breach of this version."""
    if actor.is_national or actor.user is None:
        return None
    section = submission.section
    authors = {section.arbiter_id, submission.created_by_id}
    # A correction is submitted by whoever decides on it, who need not have written it.
    if section.state != Section.State.APPROVED:
        authors.add(submission.submitted_by_id)
    return OWN_REPORT if actor.user.pk in authors else None


def obstacle_to_recording_fee(actor: Actor, system: str) -> Text | None:
    is_reserved = RULEBOOKS[system].is_associations_work
    if is_reserved and not actor.is_national and not actor.acts_for_association(Permission.MONEY):
        return ASSOCIATIONS_FEE
    return None if actor.holds(Permission.MONEY) else PERMISSION_NEEDED[Permission.MONEY]


def may_decide(actor: Actor, section: Section) -> bool:
    """Returns whether the actor may approve or correct the section."""
    if not actor.is_officer_for(section.system, section.authority.path):
        return False
    return obstacle_to_deciding(actor, section.system, section.level) is None


def beyond_powers(actor: Actor) -> Q:
    """Returns `obstacle_to_deciding` as a filter, for the tournaments that have one."""
    closed = [system for system in RULEBOOKS if obstacle_in_system(actor, system)]
    return Q(system__in=closed) | Q(level__in=_levels_above(actor))


def require_deciding(actor: Actor, section: Section) -> None:
    """Refuses, saying who can, unless the actor may approve or correct the section."""
    actor.require_officer(section.system, section.authority.path)
    refuse_if(obstacle_to_deciding(actor, section.system, section.level))


def require_returning(actor: Actor, section: Section) -> None:
    """Refuses unless the actor may send the report back or cancel it, whatever level it claims."""
    actor.require_officer(section.system, section.authority.path)
    refuse_if(obstacle_in_system(actor, section.system))


def refuse_if(obstacle: Text | None) -> None:
    if obstacle:
        raise NotPermitted(obstacle)


def _levels_above(actor: Actor) -> list[str]:
    return [level for level, rank in LEVEL_RANKS.items() if rank > LEVEL_RANKS[actor.level]]
