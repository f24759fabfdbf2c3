"""What the public may know of a rated event's entrants and their results."""

from collections.abc import Collection
from typing import NamedTuple

from players.models import Player
from players.privacy import PublicPlayer, mask, public_name, public_players
from rating_engine.values import Result
from ratings.explanations import Explanation, explain_result
from ratings.models import Approval
from ratings.storage.results import read_results
from ratings.systems import Calendar
from tournaments.entrants.links import Link
from tournaments.report import ReportEntrant
from website.disclosure import Disclosure


class PublicEntrant(NamedTuple):
    """Safe to show whole."""

    no: int
    rank: int | None
    name: str
    player: PublicPlayer | None  # None for a guest.
    rating: int | None  # In this event; None also while it is withheld.
    result: Result | None  # None while it is withheld.


class EventResults:
    """Of `approval.submission.report`, only the games and the terms of play are public."""

    def __init__(self, event: int) -> None:
        self.approval = (
            Approval.objects.select_related("submission").defer("event_json").get(pk=event)
        )
        calendar = Calendar(self.approval.system)
        self.provisional = calendar.is_provisional(self.approval.start)
        self._results = {result.no: result for result in read_results(event)}
        self._seats = {no: result.player for no, result in self._results.items()}
        self._disclosure = Disclosure(calendar)

    def entrants(self, numbers: Collection[int] | None = None) -> list[PublicEntrant]:
        """All of them or some, by start number."""
        submission = self.approval.submission
        chosen = [
            each for each in submission.report.players if numbers is None or each.no in numbers
        ]
        self._disclosure.consider([player for player in self._seats.values() if player])
        players = public_players([seated for each in chosen if (seated := self._seats[each.no])])
        links = submission.links if len(players) < len(chosen) else {}
        entrants = []
        for each in sorted(chosen, key=lambda each: each.no):
            result = self._results[each.no]
            player = players[result.player] if result.player else None
            name = player.name if player else _guest_name(each, links[each.no])
            rating = (
                None if self._disclosure.hides_seat(result.player, self.approval) else result.rating
            )
            hidden = self._disclosure.hides_result(result, self.approval, self._seats)
            entrants.append(
                PublicEntrant(each.no, each.rank, name, player, rating, None if hidden else result)
            )
        return entrants

    def working_of(self, no: int) -> tuple[PublicEntrant, Explanation] | None:
        """A withheld result still gives its games, without a rating."""
        if (result := self._results.get(no)) is None:
            return None
        opponents = {opponent for _, opponent, _, _ in (*result.counted, *result.uncounted)}
        table = {each.no: each for each in self.entrants({no, *opponents})}
        names = {number: each.name for number, each in table.items()}
        return table[no], explain_result(
            self.approval.system, result, names, () if table[no].result else table.keys()
        )


def _guest_name(entrant: ReportEntrant, link: Link) -> str:
    """A guest has no record, so the rule is applied to what the report says of him."""
    if link.player:  # The spare entry of one who was entered twice: his consent is on a record, not in the report.
        return mask(entrant.name)
    guest = Player(name=entrant.name, consent=link.consent or entrant.consent or "")
    guest.birth = link.birth_date or entrant.birth_date
    return public_name(guest)
