"""Small changes to an approved event. They collect in its draft, which counts only once it is confirmed."""

from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.templatetags.systems import score
from common.findings import Refusal, text
from desks.officer.access import require_seen
from tournaments.access import lock_tournament
from tournaments.entrants.identifying import settle
from tournaments.entrants.links import Link
from tournaments.models import Submission, Tournament
from tournaments.report import HALVES, Outcome, ReportGame
from tournaments.submissions.drafts import copy_version, edit_draft


class Verdict(NamedTuple):
    outcome: Outcome
    played: bool

    @classmethod
    def of(cls, game: ReportGame) -> "Verdict":
        return cls(game.outcome, game.played and game.outcome != "none")

    def label(self, system: str) -> str:
        points = "–".join(score(halves, system) for halves in HALVES[self.outcome])
        return points if self.played else _("%(points)s by forfeit") % {"points": points}


VERDICTS = {
    "white": Verdict("white", True),
    "draw": Verdict("draw", True),
    "black": Verdict("black", True),
    "white-forfeit": Verdict("white", False),
    "black-forfeit": Verdict("black", False),
    "none": Verdict("none", False),
}


def working_version(tournament: Tournament) -> Submission:
    """The draft of a correction if one is open, or else the approved version."""
    version = tournament.draft() or tournament.current
    assert version is not None
    version.tournament = tournament
    return version


@transaction.atomic
def mend_game(
    actor: Actor, tournament: Tournament, seen: str | None, position: int, verdict: Verdict
) -> None:
    draft = _draft_as_seen(actor, tournament, seen)
    games = list(draft.report.games)
    if position not in range(len(games)):
        raise Refusal(text("The report has no such game."))
    games[position] = msgspec.structs.replace(games[position], **verdict._asdict())
    edit_draft(actor, draft, games=games)


@transaction.atomic
def move_entry(actor: Actor, tournament: Tournament, seen: str | None, no: int, link: Link) -> None:
    settle(actor, _draft_as_seen(actor, tournament, seen), {no: link})


def _draft_as_seen(actor: Actor, tournament: Tournament, seen: str | None) -> Submission:
    locked = lock_tournament(actor, tournament.pk)
    require_seen(working_version(locked), seen)
    return copy_version(actor, locked)
