"""What the public may know of a rated event's entrants and their results."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.functional import cached_property

from common.db.prepared import PreparedQuery
from players.models import Player
from players.privacy.public import PublicPlayer, mask, public_name, public_players
from publication.disclosure import Disclosure, EventPlayers
from rating_engine.values import Result
from ratings.explanations import Explanation, explain_result
from ratings.models import Approval
from ratings.replay.periods import TURN_COLUMNS, Turn
from ratings.storage.results import entrant_players, read_some_results
from ratings.systems import shared_calendar
from tournaments.models import Submission
from website.events.outline import outline_of


class PublicEntrant(NamedTuple):
    """An entrant, with only what is safe to show."""

    no: int
    rank: int | None
    name: str
    player: PublicPlayer | None  # None for a guest.
    rating: int | None  # In this event. None also while it is withheld.
    result: Result | None  # None while it is withheld.


class PublicWorking(NamedTuple):
    entrant: PublicEntrant
    explanation: Explanation


@PreparedQuery
def _approval_rows(event: int) -> QuerySet[Approval, Any]:
    approvals = Approval.objects.filter(pk=event)
    return approvals.values_list("system", "submission", "report_checksum", *TURN_COLUMNS)


class EventResults:
    """A rated event's results. It reads only as many as it is asked for."""

    def __init__(self, event: int) -> None:
        [(system, self._submission, checksum, *turn_fields)] = _approval_rows(event)
        self.turn = Turn(*turn_fields)
        self.outline = outline_of(self._submission, checksum)
        self.calendar = shared_calendar(system)
        self.provisional = self.calendar.is_provisional(self.turn.start)
        self._disclosure = Disclosure(self.calendar)

    def entrants(self, numbers: Collection[int]) -> list[PublicEntrant]:
        """Returns the entrants with these start numbers, in order of start number."""
        results = read_some_results(self.turn.event, numbers)
        players = public_players([result.player for result in results.values() if result.player])
        met = self._load_disclosure(results.values())
        entrants = []
        for no, result in sorted(results.items()):
            player = players[result.player] if result.player else None
            hides_rating = self._disclosure.hides_entry_rating(result.player, self.turn)
            hides_result = self._disclosure.hides_result(result, self.turn, met)
            entrant = PublicEntrant(
                no=no,
                rank=self.outline.entrants[no].rank,
                name=self.name_of(no, player),
                player=player,
                rating=None if hides_rating else result.rating,
                result=None if hides_result else result,
            )
            entrants.append(entrant)
        return entrants

    def players_of(self, numbers: Collection[int]) -> dict[int, PublicPlayer | None]:
        """Returns who has these start numbers. None is a guest."""
        keys = self._keys_of(numbers)
        players = public_players([key for key in keys.values() if key])
        return {no: players[key] if key else None for no, key in keys.items()}

    def name_of(self, no: int, player: PublicPlayer | None) -> str:
        return player.name if player else self._guest_names[no]

    def working_of(self, no: int) -> PublicWorking | None:
        """Explains one entrant's result. A withheld one still gives its games, without ratings."""
        if no not in self.outline.entrants:
            return None
        result = read_some_results(self.turn.event, [no])[no]
        opponents = {game.opponent for game in result.counted}
        opponents |= {game.opponent for game in result.uncounted}
        entrants = {entrant.no: entrant for entrant in self.entrants({no, *opponents})}
        names = {entrant.no: entrant.name for entrant in entrants.values()}
        withheld = () if entrants[no].result else entrants.keys()
        rulebook = self.calendar.timeline.on(self.turn.start)
        explanation = explain_result(rulebook, result, names, withheld, self.turn.start)
        return PublicWorking(entrants[no], explanation)

    def _keys_of(self, numbers: Collection[int]) -> EventPlayers:
        return {row.no: row.player for row in entrant_players([self.turn.event], numbers)}

    def _load_disclosure(self, results: Collection[Result]) -> EventPlayers:
        """Loads these results' players and their opponents, and returns them by start number."""
        if not self._disclosure.partly_signed:
            return {}
        opponents = {game.opponent for result in results for game in result.counted}
        keys = self._keys_of(opponents | {result.no for result in results})
        self._disclosure.load([key for key in keys.values() if key], since=self.turn.start)
        return keys

    @cached_property
    def _guest_names(self) -> dict[int, str]:
        """The guests' public names, judged by the report since a guest has no record."""
        submission = Submission.objects.get(pk=self._submission)
        links = submission.links
        names = {}
        for entrant in submission.report.players:
            link = links[entrant.no]
            if link.player:
                # The spare entry of someone entered twice, whose consent is on a record instead.
                names[entrant.no] = mask(entrant.name)
            else:
                guest = Player(name=entrant.name, consent=link.consent or entrant.consent or "")
                guest.birth = link.birth_date or entrant.birth_date
                names[entrant.no] = public_name(guest)
        return names
