"""The part of the API that takes a token: an arbiter's program sends in a report, and follows it."""

from typing import Annotated, Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from ninja import Query, Router, Schema, Status
from ninja.security import HttpBearer

from accounts.actors import Actor
from accounts.tokens import actor_for_token
from common.db.transactions import atomic_with_last_steps
from common.findings import Refusal, text
from common.http.api import Problem, within_limit
from desks.arbiter.pages import open_event
from desks.arbiter.preview import preview_of
from ratings.systems import SystemCode
from tournaments.entrants.identifying import enter_newcomers
from tournaments.formats import MAX_REPORT_BYTES, read_file
from tournaments.models import Tournament
from tournaments.submissions.drafts import OriginalFile, start_draft, start_version
from tournaments.submissions.submitting import submit


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        return actor_for_token(token)


class Finding(Schema):
    severity: Literal["error", "breach", "note"]
    code: str
    message: str
    where: str


class Refused(Problem):
    findings: list[Finding] = []


class Receipt(Schema):
    id: int
    state: Tournament.State
    version: int | None
    comment: str
    findings: list[Finding]


FAULTS = {frozenset({400, 401, 403, 404, 422, 429}): Refused}
A_REPORT = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}

router = Router(auth=Token(), tags=[gettext_noop("Reports")])
router.add_decorator(within_limit, mode="view")
router.add_decorator(never_cache, mode="view")


@router.post(
    "/reports",
    response={201: Receipt, **FAULTS},
    openapi_extra=A_REPORT,
    summary=gettext_noop("Submit a report"),
    description=gettext_noop(
        "The body is a JSON report, or any result file that states all the event's facts. It needs an arbiter's "
        "token, as `Authorization: Bearer TOKEN`. A refused report stores nothing, and the reply gives every cause."
    ),
)
def submit_report(
    request: HttpRequest,
    system: SystemCode | None = None,
    event: Annotated[
        int | None, Query(description=gettext_noop("The event of which this is a new version."))
    ] = None,
    register_new: Annotated[
        bool, Query(description=gettext_noop("Enter those without candidates as new."))
    ] = False,
) -> Status:
    actor: Actor = request.auth  # type: ignore[attr-defined]
    try:
        pk = _submit(
            actor, request.read(MAX_REPORT_BYTES + 1), system and system.value, event, register_new
        )
    except PermissionDenied as cause:
        return Status(403, {"detail": str(cause)})
    except Refusal as refusal:
        return Status(
            422,
            {
                "detail": str(refusal.message),
                "findings": [each.as_json() for each in refusal.findings],
            },
        )
    return Status(201, _receipt(actor, pk))


@router.get(
    "/reports/{id}",
    response={200: Receipt, **FAULTS},
    summary=gettext_noop("Where a report stands"),
)
def report_status(request: HttpRequest, id: int) -> dict[str, Any]:
    return _receipt(request.auth, id)  # type: ignore[attr-defined]


def _submit(
    actor: Actor, data: bytes, system: str | None, pk: int | None, register_new: bool
) -> int:
    event = None if pk is None else open_event(actor, pk).event
    reading, *others = read_file(data, system or (event.system if event else None))
    if others:
        raise Refusal(text("This file holds several events. Send each one by itself."))
    files = [OriginalFile("report.json" if data.lstrip().startswith(b"{") else "report", data)]
    with atomic_with_last_steps():
        draft = (
            start_version(actor, event, reading, files)
            if event
            else start_draft(actor, reading, files)
        )
        if register_new:
            enter_newcomers(actor, draft)
        submit(actor, draft)
    return draft.tournament_id


def _receipt(actor: Actor, pk: int) -> dict[str, Any]:
    event = open_event(actor, pk).event
    current = event.current
    return {
        "id": event.pk,
        "state": event.state,
        "version": current and current.version,
        "comment": current.return_comment if current else "",
        "findings": [finding.as_json() for finding in preview_of(current).findings]
        if current
        else [],
    }
