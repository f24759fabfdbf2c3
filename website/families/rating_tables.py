"""A player's ratings, events and games as tables. They withhold what the player's page does."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.templatetags.systems import system_title
from common.spreadsheets.writing import OutputSheet, SheetRow
from players.privacy.public import PublicPlayer
from rating_engine import RULEBOOKS
from website.players.past import public_pasts
from website.players.public_career import CareerEvent, public_careers


def rating_tables(player: PublicPlayer) -> list[OutputSheet]:
    lists: list[SheetRow] = []
    events: list[SheetRow] = []
    games: list[SheetRow] = []
    careers = public_careers(player)
    for career in careers:
        title = system_title(career.system)
        lists += [[title, each.date, each.rating, each.games] for each in career.entries]
        for played in career.events:
            score = _score(career.system, played.halves)
            events.append([title, played.event.end, played.event.name, played.games, score])
            games += _game_rows(played)
    for system, past in public_pasts(player.id, careers).items():
        title = system_title(system)
        lists += [[title, each.date, each.rating, each.games] for each in past.entries]
        for older in past.events:
            events.append([title, older.end, older.name, older.games, _score(system, older.halves)])
    dated = [_("Rating system"), _("Date")]
    game_header = [_("Event"), _("Round"), _("Opponent's start number"), _("Score")]
    return [
        OutputSheet(_("Ratings"), [*dated, _("Rating"), _("Games")], lists),
        OutputSheet(_("Events"), [*dated, _("Event"), _("Games"), _("Score")], events),
        OutputSheet(pgettext("one a row", "Games"), game_header, games),
    ]


def _game_rows(played: CareerEvent) -> list[SheetRow]:
    if played.result is None:
        return []
    event = played.event
    return [
        [event.name, game.round or None, game.opponent, _score(event.system, game.halves)]
        for games in (played.result.counted, played.result.uncounted)
        for game in games
    ]


def _score(system: str, halves: int | None) -> Decimal | None:
    return None if halves is None else Decimal(halves * RULEBOOKS[system].points_for_win) / 2
