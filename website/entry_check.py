"""An organiser's check of an entry list, with no log-in.

It takes numbers only, so it confirms no name, and it uses only what public pages show.
"""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from common.findings import text
from common.http.rate_limits import rate_limited
from common.spreadsheets.cells import to_half_width
from players.merged import kept_ids
from players.models import Player
from players.privacy.public import public_players
from publication.entry_checks.forms import EntryLimitsForm, outcome_context
from publication.entry_checks.verdicts import CheckedLine, EntryChecker
from rating_engine import RULEBOOKS
from tournaments.validation.contradictions import MAX_PLAYERS, too_big


@never_cache
@rate_limited("entry-check", 120, per_seconds=60, methods=["POST"])
def check_entries(request: HttpRequest) -> HttpResponse:
    form = EntryLimitsForm(request, RULEBOOKS, _("One player's number a line, without names."))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        typed = re.split(r"[\n,;、]", to_half_width(form.cleaned_data["entries"]))
        numbers = [number.strip() for number in typed if number.strip()]
        if len(numbers) > MAX_PLAYERS:
            form.add_error("entries", str(too_big()))
        else:
            checker = EntryChecker(form.limits(), is_public=True)
            context |= outcome_context(checker, _check_numbers(checker, numbers))
    return render(request, "site/entry_check.html", context)


def _check_numbers(checker: EntryChecker, numbers: list[str]) -> list[CheckedLine]:
    ids = dict(Player.objects.filter(number__among=set(numbers)).values_list("number", "pk"))
    kept = kept_ids(ids.values())
    players = list(public_players(set(kept.values())).values())
    verdicts = {verdict.player.id: verdict for verdict in checker.verdicts(players)}
    lines = []
    for no, number in enumerate(numbers, 1):
        if number in ids:
            player = kept[ids[number]]
            lines.append(CheckedLine(no, number, player, [verdicts[player]]))
        elif " " in number or not any(map(str.isdigit, number)):
            problem = text("Write only the player's number. An arbiter can check by name.")
            lines.append(CheckedLine(no, number, f"line {no}", [], problem))
        else:
            problem = text("Nobody in the register has the number %(id)s.", id=number)
            lines.append(CheckedLine(no, number, number, [], problem))
    return lines
