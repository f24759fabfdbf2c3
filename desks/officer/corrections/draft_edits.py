"""Small edits to an approved event. They collect in a draft, which counts once it is confirmed."""

from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.templatetags.systems import score
from common.findings import Refusal, text
from desks.officer.stamps import require_seen
from tournaments.access import lock_section
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.models import Section, Submission
from tournaments.report import HALF_POINTS, Outcome, ReportGame
from tournaments.submissions.drafts import copy_version, edit_draft


class GameResult(NamedTuple):
    outcome: Outcome
    played: bool

    @classmethod
    def of(cls, game: ReportGame) -> "GameResult":
        return cls(game.outcome, played=game.played and game.outcome != "none")

    def label(self, system: str) -> str:
        """Returns the result in the system's own points, such as "1–0"."""
        points = "–".join(score(halves, system) for halves in HALF_POINTS[self.outcome])
        if self.played:
            return points
        return _("%(points)s by forfeit") % {"points": points}


# By the name that a button sends.
GAME_RESULTS = {
    "white": GameResult("white", played=True),
    "draw": GameResult("draw", played=True),
    "black": GameResult("black", played=True),
    "white-forfeit": GameResult("white", played=False),
    "black-forfeit": GameResult("black", played=False),
    "none": GameResult("none", played=False),
}


def version_to_correct(section: Section) -> Submission:
    """Returns the draft of a correction if one is open, or else the approved version."""
    version = section.draft() or section.current
    assert version is not None
    version.section = section
    return version


@transaction.atomic
def change_game_result(
    actor: Actor, section: Section, position: int, result: GameResult, *, stamp: str | None
) -> None:
    """Sets the result of the game at this position among the report's games."""
    draft = _open_draft(actor, section, stamp)
    games = list(draft.report.games)
    if not 0 <= position < len(games):
        raise Refusal(text("The report has no such game."))
    games[position] = msgspec.structs.replace(
        games[position], outcome=result.outcome, played=result.played
    )
    edit_draft(actor, draft, games=games)


@transaction.atomic
def move_entry(actor: Actor, section: Section, no: int, link: Link, *, stamp: str | None) -> None:
    """Identifies the entrant with start number `no` as somebody else."""
    draft = _open_draft(actor, section, stamp)
    identify_entrants(actor, draft, {no: link})


def _open_draft(actor: Actor, section: Section, stamp: str | None) -> Submission:
    """Returns the correction's draft. Refuses if the report has changed since `stamp`."""
    locked = lock_section(actor, section.pk)
    require_seen(version_to_correct(locked), stamp)
    return copy_version(actor, locked)
