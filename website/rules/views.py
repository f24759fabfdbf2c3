"""The rules pages: each rulebook's own words and tables, in the reader's language."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext

from common.findings import Refusal
from common.spreadsheets.cells import parse_date
from rating_engine import RULEBOOKS
from rating_engine.common_rules import COMMON_RULES
from rating_engine.rulebook import Rulebook
from rating_engine.wording import FigureTable, Rule
from ratings.explanations.parameters import parameter_lines, rules_changes
from ratings.explanations.rules import worded_rules
from ratings.explanations.steps import cite, sentence_for
from tournaments.amendments import rulebook_on, timeline_of
from website.caching import public_page
from website.rules.printed_tables import TABLE_1, TABLE_2


class Outline(NamedTuple):
    """What both pages say of one system."""

    system: str
    regulation: str
    rules: list[Rule]
    list_days: list[date]
    readings: int


@public_page
def index(request: HttpRequest) -> HttpResponse:
    outlines = [_outline(rulebook_on(system, timezone.localdate())) for system in RULEBOOKS]
    return render(request, "rules/index.html", {"outlines": outlines})


@public_page
def system_rules(request: HttpRequest, system: str) -> HttpResponse:
    """States a system's rules as they are today, or on the day that `on=` gives."""
    if system not in RULEBOOKS:
        raise Http404
    today = timezone.localdate()
    try:
        day = parse_date(request.GET["on"]) if request.GET.get("on") else today
    except Refusal as refusal:
        context = {"system": system, "refusal": refusal}
        return render(request, "rules/bad_day.html", context, status=400)
    timeline = timeline_of(system)
    rulebook = timeline.on(day)
    changes = rules_changes(timeline)
    context = {
        "on": day,
        "is_as_today": rulebook.is_same_as(timeline.on(today)),
        "lines": parameter_lines(rulebook).values(),
        "announced": [change for change in changes if change.start > today],
        "past": [change for change in reversed(changes) if change.start <= today],
        "outline": _outline(rulebook),
        "tables": [_translate_table(table) for table in rulebook.figure_tables()],
        "common": worded_rules(rulebook, COMMON_RULES),
        "table_1": TABLE_1,
        "table_2": TABLE_2,
    }
    return render(request, "rules/system.html", context)


def _outline(rulebook: Rulebook) -> Outline:
    rules = worded_rules(rulebook, rulebook.rules) or _rules_from_clauses(rulebook)
    common = worded_rules(rulebook, COMMON_RULES)
    return Outline(
        system=rulebook.system,
        regulation=rulebook.regulation,
        rules=rules,
        list_days=[date.min.replace(month=month) for month in rulebook.list_months],
        readings=sum(len(rule.readings) for rule in (*rules, *common)),
    )


def _rules_from_clauses(rulebook: Rulebook) -> list[Rule]:
    """Groups the sentences of a rulebook that has no text of its own by the rules they cite."""
    sentences = defaultdict(list)
    for code, clause in rulebook.clauses.items():
        sentences[clause.rule].append(sentence_for(rulebook, code) or str(cite(rulebook, code)))
    common = {rule.code for rule in COMMON_RULES}
    return [Rule(code, "", text) for code, text in sentences.items() if code not in common]


def _translate_table(table: FigureTable) -> FigureTable:
    return FigureTable(
        caption=gettext(table.caption),
        header=_translate_cells(table.header),
        rows=[_translate_cells(row) for row in table.rows],
    )


def _translate_cells(cells: Sequence[str | int]) -> list[str]:
    return [gettext(cell) if isinstance(cell, str) else str(cell) for cell in cells]
