"""The two scales on which a table may score a game."""

from common.findings import Finding, Text, text
from rating_engine import RULEBOOKS
from tournaments.validation.contradictions import note

SCALES = {1: "1–½–0", 2: "2–1–0"}  # By the points for a win.


def scale_of(system: str | None) -> int | None:
    """Returns the system's points for a win, if the system is known."""
    return RULEBOOKS[system].points_for_win if system in RULEBOOKS else None


def other_scale_note(scale: int, own_scale: int, where: Text) -> Finding:
    message = text(
        "The table scores a game %(scale)s, and was read so. This system's own scale is %(own)s: "
        "check that it is the right system.",
        scale=SCALES[scale],
        own=SCALES[own_scale],
    )
    return note("other-scale", message, where)
