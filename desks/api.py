"""The submission API: with a token, an arbiter's program sends in a report and follows it."""

from typing import Annotated, Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from ninja import Query, Router, Schema, Status
from ninja.security import HttpBearer

from accounts.actors import Actor
from accounts.tokens import actor_for_token
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, text
from common.http.api import Problem, api_rate_limited
from common.spreadsheets.encodings import parse_encoding
from common.spreadsheets.reading import MEGABYTE
from desks.arbiter.pages import open_event
from desks.arbiter.preview import preview_of
from players.privacy.allowance import log_disclosures
from ratings.systems import SystemCode
from tournaments.access import sections_of
from tournaments.entrants.identifying import enter_newcomers
from tournaments.entrants.recurring import join_recurring_newcomers
from tournaments.formats import MAX_REPORT_BYTES, read_file
from tournaments.models import Section, Submission
from tournaments.report import Reading
from tournaments.submissions.announcing import MAX_RULES_MEGABYTES, attach_rules
from tournaments.submissions.drafts import start_version
from tournaments.submissions.naming import names_of
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import submit, submit_tournament
from tournaments.submissions.whole import (
    BOTH_CHESS_SYSTEMS,
    GroupUpload,
    open_drafts,
    start_tournament,
)


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        return actor_for_token(token)


class ReportFinding(Schema):
    severity: Literal["error", "breach", "note"]
    code: str
    message: str
    where: str


class Refused(Problem):
    findings: list[ReportFinding] = []


class SectionReceipt(Schema):
    id: int
    system: str
    title: str
    state: Section.State


class Receipt(Schema):
    id: int
    state: Section.State
    version: int | None
    comment: str
    findings: list[ReportFinding]
    sections: list[SectionReceipt]  # All of its tournament's, itself included.


EventParameter = Annotated[
    int | None, Query(description=gettext_noop("The event of which this is a new version."))
]
RegisterNewParameter = Annotated[
    bool, Query(description=gettext_noop("Enter those without candidates as new."))
]
BothChessParameter = Annotated[
    bool, Query(description=gettext_noop("Count a new report for both amateur and local chess."))
]
EncodingParameter = Annotated[
    str | None,
    Query(description=gettext_noop("A text file's encoding, if the names come out garbled.")),
]
FileNameParameter = Annotated[
    str, Query(min_length=1, description=gettext_noop("The file's name, such as rules.pdf."))
]
ERROR_RESPONSES = {frozenset({400, 401, 403, 404, 422, 429}): Refused}
# The view reads the raw body, so the OpenAPI document has to be told about it.
REPORT_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}
RULES_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

router = Router(auth=Token(), tags=[gettext_noop("Reports")])
router.add_decorator(api_rate_limited, mode="view")
router.add_decorator(never_cache, mode="view")


@router.post(
    "/reports",
    response={201: Receipt, **ERROR_RESPONSES},
    openapi_extra=REPORT_BODY,
    summary=gettext_noop("Submit a report"),
    description=gettext_noop(
        "The body is a JSON report, or any result file that states all the event's facts. "
        "It needs an arbiter's token, as `Authorization: Bearer TOKEN`. "
        "A refused report stores nothing, and the reply gives every cause."
    ),
)
def submit_report(
    request: HttpRequest,
    system: SystemCode | None = None,
    event: EventParameter = None,
    register_new: RegisterNewParameter = False,
    encoding: EncodingParameter = None,
    both_chess: BothChessParameter = False,
) -> Status:
    actor: Actor = request.auth  # type: ignore[attr-defined]
    try:
        submission = _submit_file(
            actor,
            _read_body(request),
            system=system.value if system else None,
            section_id=event,
            register_new=register_new,
            encoding=encoding,
            both_chess=both_chess,
        )
    except PermissionDenied as denial:
        return Status(403, {"detail": str(denial)})
    except Refusal as refusal:
        log_disclosures(actor)  # The refusal rolled the log back, but still names candidates.
        findings = [finding.as_json() for finding in refusal.findings]
        return Status(422, {"detail": str(refusal.message), "findings": findings})
    return Status(201, _receipt_for(actor, submission.section_id))


@router.get(
    "/reports/{id}",
    response={200: Receipt, **ERROR_RESPONSES},
    summary=gettext_noop("Where a report stands"),
)
def report_status(request: HttpRequest, id: int) -> dict[str, Any]:
    return _receipt_for(request.auth, id)  # type: ignore[attr-defined]


@router.post(
    "/reports/{id}/rules",
    response={200: Receipt, **ERROR_RESPONSES},
    openapi_extra=RULES_BODY,
    summary=gettext_noop("Attach the event's rules"),
    description=gettext_noop(
        "The body is the file, of up to 10 MB. A draughts report without it is a breach."
    ),
)
def attach_event_rules(request: HttpRequest, id: int, name: FileNameParameter) -> Status:
    actor: Actor = request.auth  # type: ignore[attr-defined]
    file = OriginalFile(name, _read_body(request, MAX_RULES_MEGABYTES * MEGABYTE))
    try:
        attach_rules(actor, open_event(actor, id).event, file)
    except PermissionDenied as denial:
        return Status(403, {"detail": str(denial)})
    except Refusal as refusal:
        return Status(422, {"detail": str(refusal.message)})
    return Status(200, _receipt_for(actor, id))


def _read_body(request: HttpRequest, limit: int = MAX_REPORT_BYTES) -> bytes:
    """Returns the body, up to a byte past the limit."""
    return request.read(limit + 1)


def _submit_file(
    actor: Actor,
    data: bytes,
    *,
    system: str | None,
    section_id: int | None,
    register_new: bool,
    encoding: str | None,
    both_chess: bool,
) -> Submission:
    """Submits the file as a new tournament or a new version of `section_id`.

    It returns the first section's version.
    """
    section = None
    if section_id is not None:
        section = open_event(actor, section_id).event
        system = system or section.system
    codec = parse_encoding(encoding) if encoding else None
    readings = read_file(data, system, encoding=codec)
    is_json = data.lstrip().startswith(b"{")
    files = [OriginalFile("report.json" if is_json else "report", data)]
    with atomic_with_commit_steps():
        if section:
            draft = start_version(actor, section, _reading_for(section, readings), files)
            if register_new:
                enter_newcomers(actor, draft)
            submit(actor, draft)
            return draft
        groups = [GroupUpload(reading, files) for reading in readings]
        tournament = start_tournament(actor, groups, BOTH_CHESS_SYSTEMS if both_chess else ())
        if register_new:
            drafts = open_drafts(actor, tournament)
            for draft in drafts:
                enter_newcomers(actor, draft)
            join_recurring_newcomers(actor, drafts)
        return submit_tournament(actor, tournament)[0]


def _reading_for(section: Section, readings: list[Reading]) -> Reading:
    """Returns the file's only section, or the one that has this section's title."""
    if len(readings) == 1:
        return readings[0]
    titles = names_of(readings).titles
    if section.title not in titles:
        raise Refusal(text("This file holds several events. Send each one by itself."))
    return readings[titles.index(section.title)]


def _receipt_for(actor: Actor, section_id: int) -> dict[str, Any]:
    section = open_event(actor, section_id).event
    current = section.current
    findings = preview_of(actor, current).findings if current else []
    return {
        "id": section.pk,
        "state": section.state,
        "version": current.version if current else None,
        "comment": current.return_comment if current else "",
        "findings": [finding.as_json() for finding in findings],
        "sections": list(sections_of(actor, section.tournament)),
    }
