"""What the arbiter's pages share: finding an event, and guarding against stale forms."""

from copy import copy
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from accounts.actors import Actor
from common.findings import Refusal, text
from rating_engine import TITLES
from tournaments.access import REPORT_CHANGED, is_officer_of, may_draft, sections_for, sections_of
from tournaments.byes import with_uncounted_byes
from tournaments.models import Section, Submission, Tournament
from tournaments.submissions.drafts import copy_version, edit_draft
from tournaments.submissions.whole import stamp_of

MAX_VERSION_DIGITS = 4
TYPING_KEPT = text(
    "What you typed is still here, except where someone else has changed the same row. "
    "Check it, and send it again."
)


class OpenEvent(NamedTuple):
    """An event as one user has it open."""

    actor: Actor
    event: Section
    draft: Submission | None  # Only if this user may change it.
    # The versions of the tournament's other sections that the page changes too.
    companions: tuple[Submission, ...] = ()

    @property
    def latest(self) -> Submission | None:
        return self.draft or self.event.current

    @property
    def as_drafted(self) -> Section:
        """The event under the draft's name and dates. It is for showing, never for saving."""
        if self.draft is None:
            return self.event
        report = self.draft.report
        event = copy(self.event)
        event.name = report.name or event.name
        event.start = report.start or event.start
        event.end = report.end or event.end
        return event

    @property
    def differs_from_announcement(self) -> bool:
        """Whether the draft has another name or other dates than the public sees."""
        if self.event.state != Section.State.ANNOUNCED:
            return False
        drafted = self.as_drafted
        facts = ("name", "start", "end")
        return any(getattr(drafted, fact) != getattr(self.event, fact) for fact in facts)

    @property
    def titles(self) -> tuple[str, ...]:
        """The titles that raise a newcomer's base rating in a system of the page's events."""
        sections = [self.event, *(each.section for each in self.companions)]
        return TITLES if any(each.rulebook.has_title_bases for each in sections) else ()

    @property
    def has_siblings(self) -> bool:
        return sections_of(self.actor, self.event.tournament).count() > 1

    @property
    def may_draft(self) -> bool:
        return may_draft(self.actor, self.event)

    @property
    def is_officer(self) -> bool:
        return is_officer_of(self.actor, self.event)

    @property
    def has_overtaken_draft(self) -> bool:
        """Whether the event was approved while a new version was still unsent."""
        is_approved = self.event.state == Section.State.APPROVED
        return is_approved and self.event.overtaken_draft() is not None

    @property
    def stamp(self) -> str:
        """Names the latest version and edit.

        Every form carries it, so that nobody signs or overwrites what they have not seen.
        """
        return stamp_of([self.latest, *self.companions]) if self.latest else ""

    def is_up_to_date(self, request: HttpRequest) -> bool:
        """Returns whether the posted form was made from the latest version and edit."""
        return request.POST.get("stamp") == self.stamp

    def require_unchanged(self, request: HttpRequest) -> Submission:
        """Returns the latest version, or refuses if it has changed since the form was shown."""
        if self.latest is None or not self.is_up_to_date(request):
            raise Refusal(REPORT_CHANGED)
        return self.latest

    def require_rows_unchanged(self, request: HttpRequest) -> Submission:
        """Does the same for a page that shows a stale form's typing again, and says that too."""
        try:
            return self.require_unchanged(request)
        except Refusal as refusal:
            message = text("%(problem)s %(advice)s", problem=refusal.message, advice=TYPING_KEPT)
            raise Refusal(message) from refusal

    def requested_version(self, request: HttpRequest) -> Submission:
        """Returns the version that the address names, or else the latest."""
        number = request.GET.get("version", "")
        if self.latest and number in ("", str(self.latest.version)):
            return self.latest
        if not number.isdecimal() or len(number) > MAX_VERSION_DIGITS:
            raise Http404
        return get_object_or_404(self.event.submissions.exclude(submitted_at=None), version=number)

    def render(self, request: HttpRequest, name: str, /, **context: Any) -> HttpResponse:
        """Renders `arbiter/<name>.html`, with the tab of that name selected."""
        shared = {"opened": self, "event": self.event, "tab": name}
        return render(request, f"arbiter/{name}.html", shared | context)


def open_event(actor: Actor, pk: int) -> OpenEvent:
    """Returns the event, or raises Http404 if it is outside the actor's scope."""
    event = get_object_or_404(sections_for(actor).select_related("authority", "current"), pk=pk)
    return _with_draft(actor, event)


def _with_draft(actor: Actor, event: Section) -> OpenEvent:
    if event.current:
        event.current.section = event  # Saves a query.
    draft = event.draft() if may_draft(actor, event) else None
    return OpenEvent(actor=actor, event=event, draft=draft)


def open_sections(actor: Actor, tournament: Tournament) -> list[OpenEvent]:
    """Returns the tournament's sections that are within the actor's scope, in order."""
    sections = sections_of(actor, tournament).select_related("authority", "current")
    return [_with_draft(actor, section) for section in sections]


def open_siblings(opened: OpenEvent) -> list[OpenEvent]:
    """Returns the other sections of the event's tournament."""
    sections = open_sections(opened.actor, opened.event.tournament)
    return [each for each in sections if each.event != opened.event]


@transaction.atomic
def open_new_version(actor: Actor, event: Section) -> Submission:
    """Returns a draft of the event, and opens one of the same results in the other system too."""
    draft = copy_version(actor, event)
    unapproved = (Section.State.SUBMITTED, Section.State.RETURNED)
    if event.state in unapproved:
        for twin in (sections_for(actor) & event.twins()).filter(state__in=unapproved):
            if twin.current and twin.current.digest == draft.digest:
                copy_version(actor, twin)
    return draft


def mark_of(shown: object) -> str:
    """Returns a short hash, by which a posted form can say what its page showed."""
    return blake2b(msgspec.json.encode(shown), digest_size=8).hexdigest()


def save_results(request: HttpRequest, actor: Actor, draft: Submission, **changes: object) -> None:
    """Saves the draft's entrants or games, and says if that voids its signatures or a bye."""
    was_signed = draft.report.has_signature
    uncounted_before = with_uncounted_byes(draft.report)
    edit_draft(actor, draft, **changes)
    uncounted = [each for each in with_uncounted_byes(draft.report) if each not in uncounted_before]
    if uncounted:
        message = _(
            "A bye of these entrants does not count, since it is in a round with a game or after "
            "the last round: %(names)s."
        )
        names = ", ".join(f"{entrant.no}. {entrant.name}" for entrant in uncounted)
        messages.warning(request, message % {"names": names})
    if was_signed and not draft.report.has_signature:
        message = _("This edit removed the signatures. Sign again under “Check and submit”.")
        messages.warning(request, message)
