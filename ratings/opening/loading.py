"""The opening list that starts a system (rules G15)."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from common.db.bulk import collector_paused
from common.findings import Refusal, text
from players.edition import raise_edition
from rating_engine.dates import years_before
from rating_engine.values import ACTIVE, INACTIVE, UNRATED, Memory, Performance, PlayerEntry
from ratings.models import Approval, RatingList, Revision
from ratings.replay.history import replay
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import differences, latest_revision, read_standings, write_list
from ratings.systems import Calendar, lock_system

ASSUMED_GAMES = 30


class OpeningRow(NamedTuple):
    player: int
    female: bool
    rating: int
    games: int | None = None
    last_played: date | None = None
    inactive: bool = False

    def standing(self, list_date: date) -> PlayerEntry:
        """Nobody gets K 25, lapses or is reactivated for want of data."""
        assumed = years_before(list_date, 2) - timedelta(1) if self.inactive else list_date
        games = ASSUMED_GAMES if self.games is None else self.games
        status = INACTIVE if self.inactive else ACTIVE
        return PlayerEntry(
            status, self.rating, games, self.last_played or assumed, self.female, None, "opening"
        )


class Unfinished(NamedTuple):
    """An unrated player's results towards a first rating (rules D9)."""

    female: bool
    results: Sequence[Performance]

    def standing(self) -> PlayerEntry:
        last_played = max(result.end for result in self.results)
        return PlayerEntry(
            UNRATED,
            None,
            0,
            last_played,
            self.female,
            None,
            "opening",
            Memory(pool=tuple(self.results)),
        )


@transaction.atomic
@collector_paused()
def open_system(
    actor: Actor,
    system: str,
    day: date,
    rows: Sequence[OpeningRow],
    unfinished: Mapping[int, Unfinished] | None = None,
    replace: bool = False,
) -> Revision:
    """With `replace`, it revises an opening list that no other list has followed yet."""
    actor.require_officer(system)
    switches = lock_system(system)
    calendar = Calendar(system)
    _check_may_open(calendar, day, replace)
    standings = {player: each.standing() for player, each in (unfinished or {}).items()}
    standings |= {row.player: row.standing(day) for row in rows}
    if calendar.opening:
        replay(system, [], differences(read_standings(calendar.opening), standings))
        revision = latest_revision(calendar.opening)
    else:
        revision = write_list(
            RatingList.objects.create(system=system, date=day, is_opening=True), standings, None, {}
        )
        StoredPeriod(Calendar(system)).calculate_every_event().store()
    switches.live_from = None  # The officer has yet to see which lists would follow from this one.
    switches.save()
    summary = text(
        "Loaded the opening list of %(date)s, with %(count)s players.", date=day, count=len(rows)
    )
    audit.record(actor, "open-system", summary, subject=f"list:{system}:{day}", system=system)
    raise_edition()
    return revision


def _check_may_open(calendar: Calendar, day: date, replace: bool) -> None:
    if day > timezone.localdate():
        raise Refusal(text("An opening list cannot be dated in the future: %(date)s.", date=day))
    if calendar.latest and not calendar.latest.is_opening:
        raise Refusal(
            text(
                "This system has already issued lists. Mend a single opening entry with a correction."
            )
        )
    if calendar.opening and not (replace and calendar.opening.date == day):
        raise Refusal(
            text(
                "This system already has an opening list, dated %(date)s. It can only be replaced, under that date.",
                date=calendar.opening.date,
            )
        )
    earlier = Approval.objects.filter(system=calendar.system, start__lt=day).first()
    if earlier and not calendar.opening:
        raise Refusal(
            text(
                "Approved event %(id)s began before %(date)s, so it may be in these figures already. "
                "Withdraw it first, or give the list an earlier date.",
                id=earlier.pk,
                date=day,
            )
        )
