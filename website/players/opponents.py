"""A player's record against each opponent, from the games of approved events.

Each system has a record of its own, since one game may count in two. Forfeits are left out, and so
are guests, who have no number. It holds no rating, so sign-off withholds nothing of it.
"""

from collections import defaultdict
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from players.privacy.public import PublicPlayer, public_players
from players.search.searching import search_public_among
from rating_engine.values import FORFEIT
from rating_engine.values.events import WIN
from ratings.models import Approval, EventResult
from website.caching import public_page
from website.events.public_event import events_by_id
from website.players.views import player_or_404

PAGE_SIZE = 50


class Meeting(NamedTuple):
    """One game, from the player's side."""

    event: int
    no: int  # The player's start number.
    round: int
    halves: int


class HeadToHead(NamedTuple):
    opponent: PublicPlayer
    system: str
    games: list[Meeting]  # The latest first.

    @property
    def wins(self) -> int:
        return sum(game.halves == WIN for game in self.games)

    @property
    def losses(self) -> int:
        return sum(game.halves == 0 for game in self.games)

    @property
    def draws(self) -> int:
        return len(self.games) - self.wins - self.losses


def records_of(player: PublicPlayer) -> list[HeadToHead]:
    """Returns the player's records, those with the most games first, in two queries."""
    played = EventResult.objects.filter(player=player.id).values("approval")
    meetings: dict[int, dict[str, list[Meeting]]] = defaultdict(lambda: defaultdict(list))
    for approval in Approval.objects.filter(pk__in=played).order_by("-end", "-pk"):
        players = {entrant.no: entrant.player for entrant in approval.event.entrants}
        for game in sorted(approval.event.games, key=lambda game: -game.round):
            if players[game.white] == player.id:
                opponent = players[game.black]
                meeting = Meeting(approval.pk, game.white, game.round, game.halves)
            elif players[game.black] == player.id:
                opponent = players[game.white]
                meeting = Meeting(approval.pk, game.black, game.round, WIN - game.halves)
            else:
                continue
            if opponent and game.excluded != FORFEIT:
                meetings[opponent][approval.system].append(meeting)
    opponents = public_players(list(meetings))
    records = [
        HeadToHead(opponents[opponent], system, games)
        for opponent, by_system in meetings.items()
        for system, games in by_system.items()
    ]
    return sorted(records, key=lambda each: (-len(each.games), each.opponent.number, each.system))


@public_page
def opponents_page(request: HttpRequest, number: str) -> HttpResponse:
    """Lists the records. The search reads only public names, so it cannot confirm a masked one."""
    player = player_or_404(number)
    if player.number != number:
        return redirect("site:opponents", player.number)
    query = request.GET.get("q", "").strip()
    records = records_of(player)
    if query:
        found = search_public_among(query, [record.opponent.id for record in records])
        records = [record for record in records if record.opponent.id in found]
    page = Paginator(records, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "site/opponents.html", {"player": player, "page": page, "query": query})


@public_page
def head_to_head_page(request: HttpRequest, number: str, other: str) -> HttpResponse:
    player = player_or_404(number)
    opponent = player_or_404(other)
    if player.number != number or opponent.number != other:
        return redirect("site:head_to_head", player.number, opponent.number)
    records = [record for record in records_of(player) if record.opponent.id == opponent.id]
    events = events_by_id({game.event for record in records for game in record.games})
    panels = [
        {
            "record": record,
            "games": [{"game": game, "event": events[game.event]} for game in record.games],
        }
        for record in records
    ]
    context = {"player": player, "opponent": opponent, "panels": panels}
    return render(request, "site/head_to_head.html", context)
