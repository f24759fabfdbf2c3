"""What the frame of a page needs: its menus and page numbers."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext, gettext_noop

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
    return _render_links(links, max(matching, key=len, default=""), get_language())


@cache  # Every page has two menus, and there are only a few dozen different ones.
def _render_links(links: tuple[tuple[str, str], ...], current: str, language: str) -> str:
    translated = [(address, gettext(label)) for address, label in links]
    return render_to_string("partials/menu.html", {"links": translated, "current": current})


@register.simple_tag(takes_context=True)
def public_menu(context: template.Context) -> str:
    labels = {
        "site:home": gettext_noop("Home"),
        "site:search": gettext_noop("Players"),
        "lists:index": gettext_noop("Lists"),
        "site:events": gettext_noop("Events"),
        "site:calculator": gettext_noop("Calculator"),
        "rules:index": gettext_noop("Rules"),
    }
    return _render_menu(context, labels)


@register.simple_tag(takes_context=True)
def footer_menu(context: template.Context) -> str:
    labels = {
        "site:find_query": gettext_noop("Follow a query"),
        "site:annual_report": gettext_noop("Annual report"),
        "site:entry_check": gettext_noop("Check an entry list"),
        "site:privacy": gettext_noop("Privacy notice"),
        "api:openapi-view": gettext_noop("Data API"),
    }
    return _render_menu(context, labels)


@register.simple_tag(takes_context=True)
def desk_menu(context: template.Context) -> str:
    user = context["user"]
    labels = {"arbiter:home": gettext_noop("My events")}
    if user.role == user.Role.COACH:
        labels = {"coach:roster": gettext_noop("Roster")}
    elif user.role == user.Role.OFFICER:
        labels = {
            "officer:inbox": gettext_noop("Inbox"),
            "officer:systems": gettext_noop("Lists"),
            "officer:corrections": gettext_noop("Corrections"),
            **labels,
            "register:search": gettext_noop("Register"),
            "people:list": gettext_noop("People"),
            "people:audit": gettext_noop("Audit log"),
        }
        if "register" not in user.permissions:
            del labels["register:search"]
        if not user.authority.path:
            labels["operations:status"] = gettext_noop("Status")
    labels["people:notices"] = gettext_noop("Notices")
    labels["people:account"] = gettext_noop("Account")
    return _render_menu(context, labels)


@register.simple_tag
def is_demo() -> bool:
    return settings.IS_DEMO


@register.filter
def page_numbers(page: Page) -> Iterable[int | str]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
