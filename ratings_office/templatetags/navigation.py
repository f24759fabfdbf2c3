"""What the frame of a page needs: its menus and page numbers."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.urls import reverse
from django.utils.translation import gettext as _

register = template.Library()


class Link(NamedTuple):
    address: str
    label: str


def menu(context: template.Context, labels: dict[str, str]) -> dict[str, Any]:
    """The current link is the one with the longest address that the page's own begins with."""
    links = [Link(reverse(name), label) for name, label in labels.items()]
    path = context["request"].path if "request" in context else ""
    above = [link for link in links if path == link.address or (link.address != "/" and path.startswith(link.address))]
    return {"links": links, "current": max(above, key=lambda link: len(link.address), default=None)}


@register.inclusion_tag("partials/menu.html", takes_context=True)
def public_menu(context: template.Context) -> dict[str, Any]:
    labels = {
        "site:home": _("Home"),
        "site:search": _("Players"),
        "lists:index": _("Lists"),
        "site:events": _("Events"),
        "site:calculator": _("Calculator"),
        "rules:index": _("Rules"),
    }
    return menu(context, labels)


@register.inclusion_tag("partials/menu.html", takes_context=True)
def footer_menu(context: template.Context) -> dict[str, Any]:
    return menu(context, {"site:find_query": _("Follow a query"), "api:openapi-view": _("Data API")})


@register.inclusion_tag("partials/menu.html", takes_context=True)
def desk_menu(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    labels = {"arbiter:home": _("My events")}
    if user.role == user.Role.OFFICER:
        labels = {
            "officer:inbox": _("Inbox"),
            "officer:systems": _("Lists"),
            "officer:corrections": _("Corrections"),
            **labels,
            "register:search": _("Register"),
            "people:list": _("People"),
            "people:audit": _("Audit log"),
        }
        if not user.authority.path:
            labels["operations:status"] = _("Status")
    return menu(context, labels | {"people:notices": _("Notices"), "people:account": _("Account")})


@register.simple_tag
def is_demo() -> bool:
    return settings.IS_DEMO


@register.filter
def page_numbers(page: Page) -> Iterable[int | str]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
