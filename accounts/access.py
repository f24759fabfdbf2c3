"""Decorators for the logged-in pages. Each calls its view as `view(request, actor, ...)`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from accounts.actors import Actor
from accounts.models import Permission, User

View = Callable[..., HttpResponseBase]


def account_page(view: View) -> View:
    """Admits anyone who is logged in, a coach included."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, User):
            return view(request, Actor.of(request.user), *args, **kwargs)
        if "HX-Request" in request.headers:  # Or htmx would put the log-in page inside this one.
            return HttpResponseClientRedirect(redirect_to_login("/desk/").url)
        return redirect_to_login(request.get_full_path())

    return guarded


def desk_page(view: View) -> View:
    """Admits the staff: an arbiter, or an officer, who may submit reports too."""

    @account_page
    @wraps(view)
    def guarded(request: HttpRequest, actor: Actor, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require_staff(actor)
        return view(request, actor, *args, **kwargs)

    return guarded


def coach_page(view: View) -> View:
    """Admits only a coach."""

    @account_page
    @wraps(view)
    def guarded(request: HttpRequest, actor: Actor, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not actor.is_coach:
            raise PermissionDenied(_("This page is for coaches."))
        return view(request, actor, *args, **kwargs)

    return guarded


def officer_page(view: View) -> View:
    """Admits any officer. The view or its action still checks the authority and the system."""

    @account_page
    @wraps(view)
    def guarded(request: HttpRequest, actor: Actor, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not actor.is_officer:
            raise PermissionDenied(_("This page is for rating officers."))
        return view(request, actor, *args, **kwargs)

    return guarded


def needs(permission: Permission, view: View) -> View:
    """Returns a desk page that admits only the officers who hold the permission."""

    @officer_page
    @wraps(view)
    def guarded(request: HttpRequest, actor: Actor, *args: Any, **kwargs: Any) -> HttpResponseBase:
        actor.require(permission, path=actor.authority_path)
        return view(request, *args, **kwargs)

    return guarded


def require_staff(actor: Actor) -> None:
    if actor.is_coach:
        raise PermissionDenied(_("This is for arbiters and rating officers."))


def user_of(actor: Actor) -> User:
    """Returns the actor's user. Refuses the command line and the schedule, which have none."""
    if not actor.user:
        raise PermissionDenied
    return actor.user
