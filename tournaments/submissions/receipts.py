"""Telling the arbiter and the officers, once, that a tournament's sections have come in."""

from collections.abc import Sequence

from django.utils import timezone

from accounts.actors import Actor
from accounts.models import User
from accounts.notices import notify, officers_for
from common.findings import Text, text
from tournaments.models import Section, Submission
from tournaments.powers import may_decide
from tournaments.submissions.history import OFFICERS_DESK, name_for, notify_arbiter


def send_receipts(actor: Actor, versions: Sequence[Submission]) -> None:
    """Sends one receipt, and one notice to each officer who can approve any of the versions."""
    first = versions[0]
    sections = [version.section for version in versions]
    name = name_for(sections)
    contents = _describe(versions)
    receipt = contents
    with_deadline = [version for version in versions if version.deadline_outcome]
    if with_deadline:
        earliest = min(with_deadline, key=lambda version: str(version.report.end))
        deadline = earliest.deadline_outcome
        receipt = text("%(receipt)s %(deadline)s", receipt=contents, deadline=deadline)
    subject = text("Received: %(event)s", event=name)
    notify_arbiter(first.section, f"received:{first.version}", subject, receipt)

    officers = [user for user in _deciders(sections) if user != actor.user]
    subject = text("Awaiting approval: %(event)s", event=name)
    notify(officers, f"submitted:{first.pk}", subject, contents, OFFICERS_DESK, quiet=True)


def _describe(versions: Sequence[Submission]) -> Text:
    first = versions[0]
    # A group that counts for two systems has its players and games counted once.
    reports = {version.section.position: version.report for version in versions}.values()
    facts = {
        "players": sum(len(report.players) for report in reports),
        "games": sum(len(report.games) for report in reports),
        "time": f"{timezone.localtime(first.submitted_at):%Y-%m-%d %H:%M}",
    }
    if len(versions) > 1:
        return text(
            "Events %(ids)s, with %(players)s players and %(games)s games, "
            "were received at %(time)s.",
            ids=", ".join(str(version.section_id) for version in versions),
            **facts,
        )
    return text(
        "Event %(id)s, version %(version)s, with %(players)s players and %(games)s games, "
        "was received at %(time)s.",
        id=first.section_id,
        version=first.version,
        **facts,
    )


def _deciders(sections: Sequence[Section]) -> list[User]:
    deciders = [
        user
        for section in sections
        for user in officers_for(section.system, section.authority.path)
        if may_decide(Actor.of(user), section)
    ]
    return list(dict.fromkeys(deciders))
