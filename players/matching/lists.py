"""The matcher's answers for a list of different people: an entry, opening or older list."""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from accounts.actors import Actor
from common.findings import Text
from players.matching.identify import Identification, identify
from players.matching.sections import SectionToMatch
from players.models import Player


class ListedCandidate(NamedTuple):
    player: Player  # As the actor may see them.
    evidence: list[Text]


class RowMatch(NamedTuple):
    """The registered players whom one row may mean. Without candidates, it is a newcomer."""

    candidates: list[ListedCandidate]  # The likeliest first.
    sure: Player | None = None
    only_fit: Player | None = None  # The sure player, or one whom a user may confirm unseen.
    is_linked: bool = False  # A number or ID made it sure.
    problem: Text | None = None  # Why the row's number or ID made no link.

    @property
    def players(self) -> list[Player]:
        return [candidate.player for candidate in self.candidates]

    def player_numbered(self, number: str | None) -> Player | None:
        return next((player for player in self.players if player.number == number), None)

    def describe_candidates(self) -> str:
        return "; ".join(f"{each.number} {each.name} {each.birth}".strip() for each in self.players)

    def without(self, player_ids: Set[int]) -> "RowMatch":
        """Returns the match without those players, who have other rows."""
        return self._replace(
            candidates=[each for each in self.candidates if each.player.pk not in player_ids],
            sure=None if self.sure and self.sure.pk in player_ids else self.sure,
            only_fit=None if self.only_fit and self.only_fit.pk in player_ids else self.only_fit,
        )


def match_rows(actor: Actor, rows: SectionToMatch) -> dict[int, RowMatch]:
    """Returns a match for each row, by its `no`. The look-up is counted, as in `identify`."""
    matches = {
        key.no: _as_row_match(identification)
        for identification in identify(actor, [rows])
        for key in identification.entrants
    }
    rows_fitted = Counter(match.only_fit for match in matches.values())
    for no, match in matches.items():
        if not match.sure and rows_fitted[match.only_fit] > 1:
            matches[no] = match._replace(only_fit=None)
    return matches


def _as_row_match(found: Identification) -> RowMatch:
    suggestions = [found.sure] if found.sure else found.candidates
    sure = found.sure.player if found.sure else None
    return RowMatch(
        candidates=[
            ListedCandidate(each.player, each.evidence) for each in suggestions if each.player
        ],
        sure=sure,
        only_fit=found.only_fit.player if found.only_fit else sure,
        is_linked=found.is_linked,
        problem=found.problem,
    )
