"""Which sections one page of "Who is who" settles."""

from typing import NamedTuple

from accounts.actors import Actor
from desks.arbiter.pages import OpenEvent, open_event, open_siblings
from tournaments.entrants.participants import Participant, participants_of
from tournaments.models import Section, Submission

State = Section.State


class IdentifyingScope(NamedTuple):
    opened: OpenEvent
    versions: list[Submission]  # Those that the answers change.
    participants: dict[int, Participant]  # Those of the other sections too, as evidence.

    @property
    def has_groups(self) -> bool:
        return len({participant.group for participant in self.participants.values()}) > 1


def open_scope(actor: Actor, pk: int) -> IdentifyingScope | None:
    """Returns the section with those at the same step, or None if it has nothing to identify."""
    opened = open_event(actor, pk)
    is_reviewing = opened.is_officer and opened.event.state == State.SUBMITTED
    if opened.latest is None or not (opened.draft or is_reviewing):
        return None
    companions = []
    settled = []
    for sibling in open_siblings(opened):
        if sibling.latest is None or sibling.event.state == State.WITHDRAWN:
            continue
        if _are_at_one_step(opened, sibling):
            companions.append(sibling.latest)
        else:
            settled.append(sibling.latest)
    versions = [opened.latest, *companions]
    return IdentifyingScope(
        opened=opened._replace(companions=tuple(companions)),
        versions=versions,
        participants=participants_of(versions, settled),
    )


def _are_at_one_step(one: OpenEvent, other: OpenEvent) -> bool:
    if State.APPROVED in (one.event.state, other.event.state):
        return False  # Each section is corrected by itself.
    if one.draft:
        return other.draft is not None
    return other.draft is None and other.event.state == State.SUBMITTED
