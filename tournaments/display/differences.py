"""The differences between two versions, as rows in the reader's language."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.templatetags.systems import score
from tournaments.comparison.entrant_changes import describe_identity
from tournaments.comparison.game_changes import GameChange, GameScore
from tournaments.comparison.versions import VersionDifferences
from tournaments.entrants.identities import Identity


class DifferenceRow(NamedTuple):
    what: str
    old: str
    new: str


def difference_rows(differences: VersionDifferences) -> list[DifferenceRow]:
    """Returns a row for every difference."""
    return list(_rows(differences))


def _rows(differences: VersionDifferences) -> Iterator[DifferenceRow]:
    system = differences.new.section.system
    for fact in differences.facts:
        yield DifferenceRow(fact.label, old=fact.old, new=fact.new)
    for identity in differences.left:
        yield DifferenceRow(_("Entrant"), old=_name_and_identity(identity), new="")
    for identity in differences.joined:
        yield DifferenceRow(_("Entrant"), old="", new=_name_and_identity(identity))
    for change in differences.entrants:
        yield DifferenceRow(f"{change.name} · {change.label}", old=change.old, new=change.new)
    for game in differences.games:
        yield _game_row(game, system)
    for rank in differences.ranks:
        what = f"{rank.name} · {pgettext('in an event', 'Place')}"
        yield DifferenceRow(what, old=str(rank.old or ""), new=str(rank.new or ""))
    if differences.reordered:
        what = _("The same games in another order, which can change K")
        yield DifferenceRow(what, old="", new=", ".join(differences.reordered))


def _name_and_identity(identity: Identity) -> str:
    return f"{identity.name} {describe_identity(identity)}"


def _game_row(game: GameChange, system: str) -> DifferenceRow:
    what = f"{game.first} – {game.second}"
    if game.round:
        round_label = _("R%(column)s") % {"column": game.round}
        what = f"{round_label} · {what}"
    return DifferenceRow(
        what,
        old=", ".join(_format_score(each, system) for each in game.old),
        new=", ".join(_format_score(each, system) for each in game.new),
    )


def _format_score(game: GameScore, system: str) -> str:
    remarks = []
    if not game.played:
        remarks.append(_("forfeit"))
    if not game.rated:
        remarks.append(_("not rated"))
    if not game.first_had_white:
        remarks.append(_("colours reversed"))
    points = f"{score(game.first, system)}–{score(game.second, system)}"
    return f"{points} ({', '.join(remarks)})" if remarks else points
