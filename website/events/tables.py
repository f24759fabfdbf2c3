"""One page of a rated event's tables: its rating changes and its crosstable."""

from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.http import QueryDict

from common.macros import address_of
from players.names import fold
from tournaments.display.rating_changes import change_rows
from tournaments.report import Report, ReportEntrant
from website.errata import errata_of_players
from website.events.results import EventResults, PublicEntrant

ENTRANTS_A_PAGE = 100


class EntrantSearch(forms.Form):
    q = forms.CharField(required=False)
    no = forms.IntegerField(required=False)  # A start number, whose page to open.


def event_tables(results: EventResults, query: QueryDict) -> dict[str, Any]:
    """Returns what the page shows of the entrants that the address asks for."""
    form = EntrantSearch(query)
    form.full_clean()  # An invalid value is treated as a missing one.
    sought = form.cleaned_data.get("q", "")
    marked = form.cleaned_data.get("no")
    outline = results.outline
    rows = outline.standings.entrants
    if sought:
        found = _matching(results, sought)
        rows = [row for row in rows if row.no in found]
    page = _page_of(rows, query.get("page"), marked)

    entrants = {each.no: each for each in results.entrants([row.no for row in page])}
    names = {no: entrant.name for no, entrant in entrants.items()}
    pages = {
        no: address_of("site:player", entrant.player.number)
        for no, entrant in entrants.items()
        if entrant.player
    }
    figures = {no: entrant.result for no, entrant in entrants.items() if entrant.result}
    workings = {no: address_of("site:working", results.turn.event, no) for no in figures}
    errata = _erratum_addresses(results, entrants)
    on_page = Report(players=list(page))
    ratings = {no: entrant.rating for no, entrant in entrants.items()}
    return {
        "page": page,
        "sought": sought,
        "marked": marked,
        "is_searchable": bool(sought) or len(rows) > ENTRANTS_A_PAGE,
        "crosstable": outline.standings.crosstable(page, names, ratings, pages),
        "changes": change_rows(on_page, figures, names, pages, workings, errata),
        "withheld": len(entrants) - len(figures),
    }


def _page_of(rows: list[ReportEntrant], asked: str | None, marked: int | None) -> Page:
    paginator = Paginator(rows, ENTRANTS_A_PAGE)
    if marked and not asked:
        position = next((index for index, row in enumerate(rows) if row.no == marked), 0)
        return paginator.page(position // ENTRANTS_A_PAGE + 1)
    return paginator.get_page(asked)


def _matching(results: EventResults, sought: str) -> set[int]:
    """Finds entrants by start number, by number, or by a part of the name that the page shows."""
    folded = fold(sought)
    if not folded:
        return set()
    players = results.players_of(results.outline.entrants)
    found = set()
    for no, player in players.items():
        numbers = [str(no), fold(player.number)] if player else [str(no)]
        if folded in numbers or folded in fold(results.name_of(no, player)):
            found.add(no)
    return found


def _erratum_addresses(results: EventResults, entrants: dict[int, PublicEntrant]) -> dict[int, str]:
    """Returns, by start number, the latest erratum of each entrant whose figures were revised.

    Those are on the list that gave the entry ratings, and on the one that counts the event.
    """
    in_force = results.calendar.in_force(results.turn.start)
    lists = [
        each
        for each in results.calendar.lists
        if each is in_force or each.date == results.turn.list_date
    ]
    players = {no: entrant.player for no, entrant in entrants.items() if entrant.player}
    errata = errata_of_players([player.id for player in players.values()], lists)
    latest = {erratum.player_number: erratum.address for erratum in reversed(errata)}
    return {no: latest.get(player.number, "") for no, player in players.items()}
