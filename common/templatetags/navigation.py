"""What the frame of a page needs: its menus and page numbers."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

register = template.Library()


_cached_reverse = cache(reverse)


def _render_menu(context: template.Context, labels: dict[str, str]) -> str:
    """Renders the links. The current one is the longest that the page's path begins with."""
    links = tuple((_cached_reverse(name), label) for name, label in labels.items())
    path = context["request"].path if "request" in context else ""
    matching = [
        address
        for address, _label in links
        if address == path or (address != "/" and path.startswith(address))
    ]
    return _render_links(links, max(matching, key=len, default=""))


@cache  # Every page has two menus, and there are only a few dozen different ones.
def _render_links(links: tuple[tuple[str, str], ...], current: str) -> str:
    return render_to_string("partials/menu.html", {"links": links, "current": current})


@register.simple_tag(takes_context=True)
def public_menu(context: template.Context) -> str:
    labels = {
        "site:home": _("Home"),
        "site:search": _("Players"),
        "lists:index": _("Lists"),
        "site:events": _("Events"),
        "site:calculator": _("Calculator"),
        "rules:index": _("Rules"),
    }
    return _render_menu(context, labels)


@register.simple_tag(takes_context=True)
def footer_menu(context: template.Context) -> str:
    labels = {
        "site:find_query": _("Follow a query"),
        "site:entry_check": _("Check an entry list"),
        "site:privacy": _("Privacy notice"),
        "api:openapi-view": _("Data API"),
    }
    return _render_menu(context, labels)


@register.simple_tag(takes_context=True)
def desk_menu(context: template.Context) -> str:
    user = context["user"]
    labels = {"arbiter:home": _("My events")}
    if user.role == user.Role.COACH:
        labels = {"coach:roster": _("Roster")}
    elif user.role == user.Role.OFFICER:
        labels = {
            "officer:inbox": _("Inbox"),
            "officer:systems": _("Lists"),
            "officer:corrections": _("Corrections"),
            **labels,
            "register:search": _("Register"),
            "people:list": _("People"),
            "people:audit": _("Audit log"),
        }
        if "register" not in user.permissions:
            del labels["register:search"]
        if not user.authority.path:
            labels["operations:status"] = _("Status")
    labels["people:notices"] = _("Notices")
    labels["people:account"] = _("Account")
    return _render_menu(context, labels)


@register.simple_tag
def is_demo() -> bool:
    return settings.IS_DEMO


@register.filter
def page_numbers(page: Page) -> Iterable[int | str]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
