"""Undoing a merge. It has an address of its own, so that no merge form can ever ask for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from accounts.access import officer_page
from accounts.actors import Actor
from common.findings import Refusal, text
from desks.officer.corrections.forms import ReasonForm, handle_correction_form
from players.models import Player
from players.privacy.disclosure import seen_by
from publication.corrections.merges import merge_of
from publication.corrections.requests import Unmerge


@officer_page
def unmerge_page(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    """Asks to undo the merge that dropped the record with this number."""
    dropped = get_object_or_404(Player.objects.select_related("home", "merged_into"), number=number)
    actor.require_officer(path=dropped.home.path)
    merge = merge_of(dropped)
    if not (merge and dropped.merged_into):
        raise Refusal(text("%(id)s is not merged into another record.", id=number))
    keep = seen_by(actor, dropped.merged_into)  # The kept player may live elsewhere.
    return handle_correction_form(
        request,
        actor,
        form=ReasonForm(request.POST or None),
        build_correction=lambda: Unmerge(correction=merge.pk),
        template="officer/corrections/unmerge.html",
        context={"drop": dropped, "keep": keep, "correction": merge},
    )
