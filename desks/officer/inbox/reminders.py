"""Reminding an arbiter from the inbox."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from desks.officer.lookups import get_section
from desks.refusals import refusal_as_message
from tournaments.submissions.reminders import send_reminder


@officer_page
@require_POST
def remind(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    section = get_section(actor, pk)
    with refusal_as_message(request):
        send_reminder(actor, section)
        message = _("%(arbiter)s has been reminded today about %(event)s.")
        messages.success(request, message % {"arbiter": section.arbiter, "event": section})
    return redirect("officer:inbox")
