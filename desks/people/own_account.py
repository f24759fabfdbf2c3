"""A user's own pages: joining, the account, API tokens and notices."""

from allauth.account.utils import perform_login
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import invitations, tokens
from accounts.access import account_page, desk_page, user_of
from accounts.actors import Actor
from accounts.models import ApiToken
from accounts.notices import mark_read
from accounts.people import change_own_details
from common.http.errors import error_page
from common.http.rate_limits import rate_limited
from common.http.sent_forms.replies import SuccessPage
from desks.people.forms import DetailsForm, JoinForm, TokenForm
from desks.people.shared import page_of
from desks.refusals import refusal_shown_on


@account_page
def desk(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Leads to the first page of the user's own desk."""
    if actor.is_coach:
        return redirect("coach:roster")
    return redirect("officer:inbox" if actor.is_officer else "arbiter:home")


@never_cache
@sensitive_post_parameters()
@rate_limited("join", 300, per_seconds=60)
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitations.find_invitation(secret)
    if not invitation:
        advice = _("This link has been used or has expired. Ask the rating officer for a new one.")
        return error_page(request, 404, _("Invitation"), advice)
    initial = {"name": invitation.name, "email": invitation.email}
    form = JoinForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            user = invitations.accept_invitation(secret, form.new_account())
            return perform_login(request, user)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


@account_page
@rate_limited("details", 10, per_seconds=60, methods=["POST"], per_account=True)
def account(request: HttpRequest, actor: Actor) -> HttpResponse:
    user = user_of(actor)
    initial = {
        "name": user.get_full_name(),
        "email": user.email,
        "language": user.language or settings.LANGUAGE_CODE,
    }
    form = DetailsForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            change_own_details(actor, **form.cleaned_data)
            messages.success(request, _("The changes were saved."))
            return redirect("people:account")
    context = {"form": form, "has_second_factor": is_mfa_enabled(user)}
    return render(request, "accounts/account.html", context)


@desk_page
def api_tokens(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = TokenForm(request.POST or None)
    secret = ""
    if form.is_valid():
        secret = tokens.create_token(actor, form.cleaned_data["label"])
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user_of(actor).api_tokens.order_by("pk")}
    page = render_to_string("accounts/tokens.html", context, request)
    return SuccessPage(page) if secret else HttpResponse(page)


@desk_page
@require_POST
def revoke_token(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    tokens.revoke_token(actor, get_object_or_404(ApiToken, pk=pk))
    messages.success(request, _("The token was revoked."))
    return redirect("people:tokens")


@account_page
def notices(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = page_of(request, user_of(actor).notices.order_by("-pk"))
    return render(request, "accounts/notices.html", {"page": page})


@account_page
@require_POST
def read_notices(request: HttpRequest, actor: Actor, up_to: int) -> HttpResponse:
    mark_read(user_of(actor), up_to)
    return redirect("desk")
