"""Shows an amendment's or a trial's effect on a list, on a page or in a workbook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.jobs.store import JobFile, new_job_file
from common.spreadsheets.writing import OutputSheet, SheetRow, write_xlsx
from desks.officer.amendments.forms import as_answers
from players.models import Player
from players.privacy.disclosure import seen_by
from publication.corrections.amendments import warnings_about
from publication.corrections.outcomes import CorrectedEntry
from publication.corrections.overviews import OutcomeOverview
from publication.corrections.requests import Amend
from publication.trials.effects import ListEffect, move_of, rating_in
from publication.trials.running import LIST_MONTHS
from rating_engine.values import INACTIVE
from ratings.distribution import compare_distributions
from ratings.explanations.parameters import ParameterLine, parameter_lines
from ratings.storage.tally import EntryFigures
from tournaments.amendments import rulebook_on

PAGE_SIZE = 50
NAMES_AT_ONCE = 5000


class EffectTab(NamedTuple):
    slug: str
    title: str
    entries: Sequence[CorrectedEntry]


def preview_context(
    request: HttpRequest, actor: Actor, amendment: Amend, outcome: OutcomeOverview
) -> dict[str, Any]:
    """Returns what a correction's page adds for an amendment."""
    to_try = {name: value for name, value in amendment.values.items() if name != LIST_MONTHS}
    context = {
        "amendment": amendment,
        "values_set": value_lines(amendment),
        "warnings": warnings_about(amendment),
        "moves": _moves_between_lists(outcome),
        "to_try": as_answers(to_try),
    }
    effect = None if "entries" in request.GET else outcome.effect
    return context | effect_context(request, actor, effect) if effect else context


def value_lines(request: Amend) -> list[ParameterLine]:
    """Returns what an amendment sets, in words."""
    lines = parameter_lines(rulebook_on(request.system, request.start))
    return [
        line._replace(value=line.declared.parse(request.values[name]))
        for name, line in lines.items()
        if name in request.values
    ]


def effect_context(request: HttpRequest, actor: Actor, effect: ListEffect) -> dict[str, Any]:
    """Returns the context for the summary, the chart and one page of the players."""
    tabs = _tabs(effect)
    asked = [tab for tab in tabs if tab.slug == request.GET.get("who")]
    shown = (asked or [tab for tab in tabs if tab.entries] or tabs)[0]
    page = Paginator(shown.entries, PAGE_SIZE).get_page(request.GET.get("page"))
    names = _names(actor, list(page))
    return {
        "effect": effect,
        "chart": compare_distributions(effect.before, effect.after),
        "tabs": tabs,
        "shown_tab": shown.slug,
        "page": page,
        "effect_rows": [
            {"change": entry, "name": names.get(entry.player, ""), "move": move_of(entry)}
            for entry in page
        ],
    }


def write_effect(actor: Actor, system: str, effect: ListEffect) -> JobFile:
    """Writes a workbook with a sheet for each group of players."""
    header = [_("Player's number"), _("Name"), _("Before"), _("After"), _("Change"), _("Status")]
    sheets = [
        OutputSheet(tab.title, header, _sheet_rows(actor, tab.entries)) for tab in _tabs(effect)
    ]
    file = new_job_file(f"{system}-{effect.date}-changes.xlsx")
    with file.path.open("wb") as target:
        write_xlsx(target, sheets)
    return file


def _moves_between_lists(outcome: OutcomeOverview) -> list[dict[str, Any]]:
    """Counts the pending events that go from one list to another, for each pair of lists."""
    counts = Counter((event.before, event.after) for event in outcome.moved)
    return [
        {"before": before, "after": after, "count": count}
        for (before, after), count in sorted(counts.items())
    ]


def _tabs(effect: ListEffect) -> list[EffectTab]:
    return [
        EffectTab("moved", _("Who moves"), effect.moved),
        EffectTab("lapsed", _("Who lapses"), effect.lapsed),
        EffectTab("gained", _("Who gains a rating"), effect.gained),
    ]


def _names(actor: Actor, entries: Sequence[CorrectedEntry]) -> dict[str, str]:
    players = Player.objects.filter(number__among={entry.player for entry in entries})
    return {player.number: seen_by(actor, player).name for player in players.select_related("home")}


def _sheet_rows(actor: Actor, entries: Sequence[CorrectedEntry]) -> Iterator[SheetRow]:
    for first in range(0, len(entries), NAMES_AT_ONCE):
        batch = entries[first : first + NAMES_AT_ONCE]
        names = _names(actor, batch)
        for entry in batch:
            yield [
                entry.player,
                names.get(entry.player),
                rating_in(entry.before),
                rating_in(entry.after),
                move_of(entry) or None,
                f"{_status(entry.before)} → {_status(entry.after)}",
            ]


def _status(figures: EntryFigures | None) -> str:
    if figures is None or figures.rating is None:
        return _("Unrated")
    return _("Inactive") if figures.status == INACTIVE else _("Active")
