"""An officer's pages about the arbiters, officers and coaches within their authority."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import invitations, people
from accounts.access import officer_page
from accounts.actors import Actor
from accounts.invitation_mail import mail_invitation
from accounts.models import Invitation, Permission, User
from common.http.sent_forms.replies import SuccessPage
from desks.people.forms import CoachGrantForm, CoachInvitationForm, GrantForm, InvitationForm
from desks.people.shared import full_link, page_of
from desks.refusals import refusal_shown_on
from players.rosters.editing import open_roster
from players.rosters.reading import ClubRoster
from tournaments.access import systems_of


@officer_page
def list_people(request: HttpRequest, actor: Actor) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    matching = (
        Q(username__icontains=query)
        | Q(first_name__icontains=query)
        | Q(authority__path__icontains=query)
        | Q(club__icontains=query)
    )
    users = (
        User.objects.filter(actor.covering("authority__path"), matching)
        .select_related("authority")
        .order_by("-is_active", "authority__path", "username")
    )
    page = page_of(request, users)
    context = {
        "page": page,
        "query": query,
        "manageable": [user for user in page if people.may_manage(actor, user)],
        "invitations": [
            invitation
            for invitation in invitations.open_invitations()
            if people.Grant.of(invitation).is_within(actor)
        ],
    }
    return render(request, "accounts/people.html", context)


@officer_page
def invite(request: HttpRequest, actor: Actor) -> HttpResponse:
    initial = {
        "authority": actor.authority_path,
        "systems": systems_of(actor),
        "permissions": [Permission.REGISTER, Permission.APPROVAL],
    }
    form = InvitationForm(actor, request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            return _send_invitation(request, actor, form)
    return render(request, "accounts/invite.html", {"form": form})


@officer_page
def invite_coach(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Permission.REGISTER, path=actor.authority_path)
    initial = {"authority": actor.authority_path, "club": request.GET.get("club", "")}
    form = CoachInvitationForm(actor, request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            return _send_invitation(request, actor, form)
    return render(request, "accounts/invite_coach.html", {"form": form})


def _send_invitation(
    request: HttpRequest, actor: Actor, form: InvitationForm | CoachInvitationForm
) -> HttpResponse:
    name = form.cleaned_data["name"]
    email = form.cleaned_data["email"]
    grant = form.grant()
    with transaction.atomic():
        roster = _open_roster_of(grant)
        link = full_link(request, invitations.invite(actor, name, email, grant))
    if email and settings.HAS_MAIL_SERVER:
        _say_whether_mailed(request, email, went=mail_invitation(actor, email, link))
    advice = _(
        "Send this link to %(name)s, and to nobody else. It works once, within %(days)s days."
    ) % {"name": name, "days": invitations.VALID_DAYS}
    return _show_link(request, _("Invitation"), link, advice, roster=roster)


def _say_whether_mailed(request: HttpRequest, email: str, went: bool | None) -> None:
    if went is None:
        under_way = _("The link is being mailed to %(email)s. You will get a notice if that fails.")
        messages.info(request, under_way % {"email": email})
    elif went:
        messages.success(request, _("The link was also mailed to %(email)s.") % {"email": email})
    else:
        failed = _("The link could not be mailed to %(email)s. Copy it and send it yourself.")
        messages.warning(request, failed % {"email": email})


def _open_roster_of(grant: people.Grant) -> ClubRoster | None:
    return open_roster(grant.club, grant.authority) if grant.club else None


@officer_page
@require_POST
def cancel_invitation(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    invitations.cancel_invitation(actor, get_object_or_404(Invitation, pk=pk))
    messages.success(request, _("The invitation was cancelled."))
    return redirect("people:list")


@officer_page
def person(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    if user == actor.user:
        return redirect("people:account")
    grant = people.Grant.of(user)
    grant.require_within(actor)
    initial = grant.as_json() | {"systems": systems_of(Actor.of(user))}
    form_class = CoachGrantForm if user.role == User.Role.COACH else GrantForm
    form = form_class(actor, request.POST or None, initial=initial)
    if form.is_valid():
        with transaction.atomic():
            _open_roster_of(form.grant())
            people.change_grant(actor, user, form.grant())
        messages.success(request, _("The changes were saved."))
        return redirect("people:list")
    return render(request, "accounts/person.html", {"person": user, "form": form})


@officer_page
@require_POST
def set_active(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    active = request.POST.get("active")
    if active == "yes":
        people.reactivate(actor, user)
    elif active == "no":
        people.deactivate(actor, user)
    else:
        raise Http404
    messages.success(request, _("The changes were saved."))
    return redirect("people:person", pk)


@officer_page
@require_POST
def reset_login(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    link = full_link(request, people.reset_login(actor, user))
    advice = _(
        "Send this link to %(name)s, and to nobody else. "
        "It sets a new password, once, within three days."
    ) % {"name": user}
    return _show_link(request, _("Reset the log-in"), link, advice)


def _show_link(
    request: HttpRequest, heading: str, link: str, advice: str, roster: ClubRoster | None = None
) -> HttpResponse:
    context = {"heading": heading, "link": link, "advice": advice, "roster": roster}
    return SuccessPage(render_to_string("accounts/link.html", context, request))
