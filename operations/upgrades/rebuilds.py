"""Derives what an office that was stored by an earlier version lacks."""

from django.db.models.functions import Length

from accounts.models import Authority
from accounts.places.divisions import official_level
from accounts.places.levels import Level, place_below
from players.appearances import ApprovedEntrant, record_appearances
from players.clubs.directory import spelling_ids
from players.clubs.spellings import names_a_club
from players.edition import raise_edition
from players.models import Appearance, Player, SearchKey
from players.search.index import add_to_index
from ratings.models import Approval
from tournaments.models import Submission
from tournaments.school_events import LEVELS_IN_DOUBT, is_of_one_unit

REPORTS_AT_ONCE = 100


def renew_search_keys() -> None:
    SearchKey.objects.all().delete()
    add_to_index(list(Player.objects.only("number", "name")))


def hide_unknown_places() -> None:
    """Makes private each city or county that is not an official one: its level was a guess."""
    places = Authority.objects.order_by(Length("path")).in_bulk()  # Parents come first.
    for place in places.values():
        if place.level in (Level.CITY, Level.COUNTY) and not official_level(place.path):
            place.level = Level.UNIT
            place.awaits_level = True
            raise_edition()
        if place.parent_id:
            place_below(place, places[place.parent_id])
            place.save()


def mark_events_of_one_unit() -> None:
    """Withholds the names of schools' own events. The levels of places must be right by now."""
    in_doubt = Approval.objects.filter(section__level__in=LEVELS_IN_DOUBT)
    for pk in list(in_doubt.values_list("pk", flat=True)):
        approval = Approval.objects.select_related("section__authority", "submission").get(pk=pk)
        section = approval.section
        homes = [entrant.player.home for entrant in _entrants_of(approval.submission)]
        if is_of_one_unit(section, approval.submission.report, homes, Authority.objects.all()):
            section.of_one_unit = True
            section.save(update_fields=["of_one_unit"])
            raise_edition()


def add_appearances() -> None:
    """Keeps what the events that were approved earlier say of their players, for the matcher."""
    done = Appearance.objects.exclude(event=None).values("event")
    approvals = Approval.objects.exclude(pk__in=done).select_related("submission").order_by("pk")
    events = list(approvals.values_list("pk", flat=True))
    if not events:
        return
    # All spellings at once, so that each club is named after its fullest.
    clubs: set[str] = set()
    for approval in approvals.iterator(REPORTS_AT_ONCE):
        clubs.update(entrant.club or "" for entrant in approval.submission.report.players)
    spelling_ids(filter(names_a_club, clubs))
    for event in events:
        approval = approvals.get(pk=event)
        entrants = _entrants_of(approval.submission)
        record_appearances(
            event, entrants, name=approval.name, start=approval.start, end=approval.end
        )
    raise_edition()


def _entrants_of(submission: Submission) -> list[ApprovedEntrant]:
    """Returns the entrants who are in the register."""
    keys = {no: link.player for no, link in submission.links.items() if link.player}
    players = Player.objects.select_related("home").in_bulk(keys.values())
    return [
        ApprovedEntrant(players[keys[entrant.no]], entrant.name, entrant.club or "")
        for entrant in submission.report.players
        if entrant.no in keys
    ]
