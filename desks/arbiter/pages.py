"""What the arbiter's pages share: finding an event within the user's scope, and guarding against stale forms."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from accounts.actors import Actor
from common.findings import Refusal, text
from tournaments.access import is_officer_of, may_draft, tournaments_for
from tournaments.models import Submission, Tournament


class OpenEvent(NamedTuple):
    """An event as one user has it open."""

    actor: Actor
    event: Tournament
    draft: Submission | None  # Only if this user may change it.

    @property
    def latest(self) -> Submission | None:
        return self.draft or self.event.current

    @property
    def may_draft(self) -> bool:
        return may_draft(self.actor, self.event)

    @property
    def is_officer(self) -> bool:
        return is_officer_of(self.actor, self.event)

    @property
    def has_overtaken_draft(self) -> bool:
        """Whether the event was approved while this user was still mending it."""
        return (
            not self.may_draft
            and self.event.submissions.filter(
                submitted_at=None, created_by=self.actor.user
            ).exists()
        )

    @property
    def stamp(self) -> str:
        """Every form carries it, so that nobody signs or overwrites what he has not seen."""
        return f"{self.latest.pk}.{self.latest.edits}" if self.latest else ""

    def as_seen(self, request: HttpRequest) -> Submission:
        if self.latest is None or request.POST.get("stamp") != self.stamp:
            raise Refusal(text("The report has changed since you opened it. Look at it again."))
        return self.latest

    def version(self, request: HttpRequest) -> Submission:
        """The one that the address names, or else the latest."""
        number = request.GET.get("version", "")
        if self.latest and number in ("", str(self.latest.version)):
            return self.latest
        if not (number.isdecimal() and len(number) < 5):
            raise Http404
        return get_object_or_404(self.event.submissions.exclude(submitted_at=None), version=number)

    def render(self, request: HttpRequest, name: str, /, **context: Any) -> HttpResponse:
        return render(
            request,
            f"arbiter/{name}.html",
            {"opened": self, "event": self.event, "tab": name} | context,
        )


def open_event(actor: Actor, pk: int) -> OpenEvent:
    event = get_object_or_404(tournaments_for(actor).select_related("authority", "current"), pk=pk)
    if event.current:
        event.current.tournament = event
    return OpenEvent(actor, event, event.draft() if may_draft(actor, event) else None)


def attachment(
    content: bytes, name: str, content_type: str = "application/octet-stream"
) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(
        content, content_type=content_type, headers={"Content-Disposition": disposition}
    )
