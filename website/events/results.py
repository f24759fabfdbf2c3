"""What the public may know of a rated event's entrants and their results."""

from collections.abc import Collection
from operator import attrgetter
from typing import NamedTuple

from players.models import Player
from players.privacy.public import PublicPlayer, mask, public_name, public_players
from publication.disclosure import Disclosure
from rating_engine.values import Result
from ratings.explanations import Explanation, explain_result
from ratings.models import Approval
from ratings.storage.results import read_results
from ratings.systems import Calendar
from tournaments.report import ReportEntrant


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


class EventResults:
    """A rated event's results. Of its report, only the games and the terms of play are public."""

    def __init__(self, event: int) -> None:
        approvals = Approval.objects.select_related("submission").defer("event_json")
        self.approval = approvals.get(pk=event)
        self.calendar = Calendar(self.approval.system)
        self.provisional = self.calendar.is_provisional(self.approval.start)
        self._results = {result.no: result for result in read_results(event)}
        self._players = {no: result.player for no, result in self._results.items()}
        self._disclosure = Disclosure(self.calendar)

    def entrants(self, numbers: Collection[int] | None = None) -> list[PublicEntrant]:
        """Returns the entrants with these start numbers, or all of them, in that order."""
        reported = sorted(self.approval.submission.report.players, key=attrgetter("no"))
        if numbers is not None:
            reported = [entrant for entrant in reported if entrant.no in numbers]
        self._disclosure.load([key for key in self._players.values() if key])
        keys = [self._players[entrant.no] for entrant in reported]
        players = public_players([key for key in keys if key])
        return [self._public_entrant(entrant, players) for entrant in reported]

    def working_of(self, no: int) -> PublicWorking | None:
        """Explains one entrant's result. A withheld one still gives its games, without ratings."""
        result = self._results.get(no)
        if result is None:
            return None
        opponents = {game.opponent for game in result.counted}
        opponents |= {game.opponent for game in result.uncounted}
        entrants = {entrant.no: entrant for entrant in self.entrants({no, *opponents})}
        names = {entrant.no: entrant.name for entrant in entrants.values()}
        withheld = () if entrants[no].result else entrants.keys()
        rulebook = self.calendar.timeline.on(self.approval.start)
        explanation = explain_result(rulebook, result, names, withheld, self.approval.start)
        return PublicWorking(entrants[no], explanation)

    def _public_entrant(
        self, entrant: ReportEntrant, players: dict[int, PublicPlayer]
    ) -> PublicEntrant:
        result = self._results[entrant.no]
        player = players[result.player] if result.player else None
        hides_rating = self._disclosure.hides_entry_rating(result.player, self.approval)
        hides_result = self._disclosure.hides_result(result, self.approval, self._players)
        return PublicEntrant(
            no=entrant.no,
            rank=entrant.rank,
            name=player.name if player else self._guest_name(entrant),
            player=player,
            rating=None if hides_rating else result.rating,
            result=None if hides_result else result,
        )

    def _guest_name(self, entrant: ReportEntrant) -> str:
        """Returns a guest's public name, judged by the report since a guest has no record."""
        link = self.approval.submission.links[entrant.no]
        if link.player:
            # The spare entry of someone entered twice, whose consent is on a record instead.
            return mask(entrant.name)
        guest = Player(name=entrant.name, consent=link.consent or entrant.consent or "")
        guest.birth = link.birth_date or entrant.birth_date
        return public_name(guest)
