"""The layout round a busy page. Django draws it once, and each page only fills its slots."""

import secrets
from types import SimpleNamespace
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import urlencode
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import get_language

from players.edition import once_per_edition

SLOT = secrets.token_hex()  # No text of the office's own can be taken for it.


class Layout(NamedTuple):
    template: str
    menu_item: str  # The name of the address that the menu marks as current.

    def page(self, request: HttpRequest, title: str, content: str) -> HttpResponse:
        """Returns a page with this title, which is plain text, and content, which is HTML."""
        head, masthead, menu, footer = _parts_between_slots(self, get_language())
        address = urlencode(request.get_full_path())  # For the switch of language.
        return HttpResponse(f"{head}{escape(title)}{masthead}{address}{menu}{content}{footer}")


PLAYERS_LAYOUT = Layout("site/base.html", menu_item="site:search")
LISTS_LAYOUT = Layout("lists/frame.html", menu_item="lists:index")


@once_per_edition
def _parts_between_slots(layout: Layout, language: str | None) -> list[str]:
    request = SimpleNamespace(path=reverse(layout.menu_item), get_full_path=SLOT)
    context = {"layout": layout.template, "request": request, "slot": SLOT}
    return render_to_string("site/slots.html", context).split(SLOT)
