"""The pages that list likely duplicates, and the pairs that are marked as two people."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import text
from desks.jobs import job_for_page, progress_page
from desks.refusals import refusal_as_message
from players.edition import public_stamp
from players.matching.duplicates import (
    DuplicatePair,
    Similarity,
    distinct_pairs,
    mark_distinct,
    scan_register,
    unmark_distinct,
    without_distinct,
)
from players.matching.evidence.clues import in_words
from players.merged import players_by_id

PAIRS_PER_PAGE = 20
SIMILARITY_LABELS = {
    Similarity.OUTSIDE_ID: gettext_lazy("The same FIDE or FMJD ID"),
    Similarity.NAME_AND_DATE: gettext_lazy("The same name and birth date"),
    Similarity.SOUND_AND_DATE: gettext_lazy("Names that sound alike, and the same birth date"),
    Similarity.NAME_AND_CLUB: gettext_lazy("The same name and school or club"),
    Similarity.SOUND_AND_CLUB: gettext_lazy("Names that sound alike, and the same school or club"),
    Similarity.NAME_AND_YEAR: gettext_lazy("The same name and birth year"),
    Similarity.NAME_ALONE: gettext_lazy("The same name, and a birth year is missing"),
}


@officer_page
def review_duplicates(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            mark_distinct(actor, request.POST.get("one", ""), request.POST.get("other", ""))
            messages.success(request, _("They will not be shown as duplicates again."))
        return redirect(request.get_full_path())
    title = text("Looking for duplicates")
    back = reverse("register:search")
    job = job_for_page(request, actor, _scan, public_stamp(), title=title, back=back)
    if not job.is_done:
        return progress_page(job)
    found = without_distinct(job.result())
    page = Paginator(found, PAIRS_PER_PAGE).get_page(request.GET.get("page"))
    players = players_by_id(pk for pair in page for pk in pair.ids)
    pairs = [
        {
            "similarity": SIMILARITY_LABELS[pair.similarity],
            "evidence": in_words(pair.clues),
            "first": players[pair.first_id],
            "second": players[pair.second_id],
        }
        for pair in page
    ]
    return render(request, "register/duplicates.html", {"page": page, "pairs": pairs})


@officer_page
def review_distinct_pairs(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Lists the pairs that are marked as two people, and takes a mark back."""
    if request.method == "POST":
        with refusal_as_message(request):
            unmark_distinct(actor, request.POST.get("one", ""), request.POST.get("other", ""))
            messages.success(request, _("They are no longer marked as two people."))
        return redirect("register:duplicates")
    page = Paginator(distinct_pairs(actor), PAIRS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "register/distinct.html", {"page": page})


def _scan(actor: Actor, stamp: str) -> list[DuplicatePair]:
    return scan_register(actor)
