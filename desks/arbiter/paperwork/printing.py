"""The pages made for printing: the results table and the fee slip."""

from django.http import Http404, HttpRequest, HttpResponse

from accounts.access import desk_page
from accounts.actors import Actor
from desks.arbiter.pages import open_event, open_siblings
from desks.arbiter.preview import preview_of
from tournaments.display.crosstable import crosstable_of
from tournaments.display.rating_changes import change_rows
from tournaments.fees import fee_balance
from tournaments.models import Section


@desk_page
def results_table(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows the crosstable and rating changes, with a star for each first rating."""
    opened = open_event(actor, pk)
    submission = opened.requested_version(request)
    preview = preview_of(actor, submission)
    starred = {
        no
        for no, result in preview.results.items()
        if result.kept and result.first_rating is not None
    }
    names = {no: f"{name} ★" if no in starred else name for no, name in preview.names.items()}
    return opened.render(
        request,
        "results",
        submission=submission,
        has_first_ratings=bool(starred),
        crosstable=crosstable_of(submission.report, names, preview.ratings),
        changes=change_rows(submission.report, preview.results, names),
    )


@desk_page
def fee_slip(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    opened = open_event(actor, pk)
    submission = opened.requested_version(request)
    if not submission.rulebook.fee_percent:
        raise Http404
    balance = fee_balance(opened.event, submission.report)
    versions = [submission]
    for sibling in open_siblings(opened):
        is_live = sibling.event.state != Section.State.WITHDRAWN
        if sibling.latest and is_live and sibling.event.system == opened.event.system:
            versions.append(sibling.latest)
    return opened.render(
        request,
        "fee_slip",
        submission=submission,
        balance=balance,
        name=opened.event.tournament.name if len(versions) > 1 else submission.report.name,
        section_ids=sorted(version.section_id for version in versions),
        entrant_count=sum(len(version.report.players) for version in versions),
    )
