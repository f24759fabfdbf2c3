"""Reminding an arbiter from the inbox."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from desks.officer.lookups import get_tournament
from desks.refusals import refusal_as_message
from tournaments.submissions.reminders import send_reminder


@officer_page
@require_POST
def remind(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    tournament = get_tournament(actor, pk)
    with refusal_as_message(request):
        send_reminder(actor, tournament)
        message = _("%(arbiter)s has been reminded today about %(event)s.")
        messages.success(request, message % {"arbiter": tournament.arbiter, "event": tournament})
    return redirect("officer:inbox")
