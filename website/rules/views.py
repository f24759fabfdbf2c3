from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rating_engine import RULEBOOKS
from website.caching import public_page
from website.rules import tables
from website.rules.regulations import regulation_of
from website.rules.texts import common


def _outline(system: str) -> dict[str, object]:
    rulebook = RULEBOOKS[system]
    regulation = regulation_of(rulebook)
    return {
        "system": system,
        "regulation": regulation,
        "list_days": [date.min.replace(month=month) for month in rulebook.list_months],
        "readings": sum(len(rule.readings) for rule in (*regulation.rules, *common.RULES)),
    }


@public_page
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"outlines": list(map(_outline, RULEBOOKS))})


@public_page
def system_rules(request: HttpRequest, system: str) -> HttpResponse:
    if system not in RULEBOOKS:
        raise Http404
    shared = {"common": common.RULES, "table_1": tables.TABLE_1, "table_2": tables.TABLE_2}
    return render(request, "rules/system.html", {"outline": _outline(system), **shared})
