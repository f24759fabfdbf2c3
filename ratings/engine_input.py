"""From a report to what the engine takes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from common.findings import Finding, Text
from players.models import Player
from rating_engine.rulebook import Rulebook
from rating_engine.values import (
    FORFEIT,
    NOT_RATED,
    Entrant,
    Event,
    Game,
    Paperwork,
    RuleFinding,
    Terms,
)
from tournaments.report import Report

WHITES_HALVES = {"white": 2, "draw": 1, "black": 0, "none": 1}


def terms_of(report: Report, rulebook: Rulebook) -> Terms:
    """With the arbiter's requests (Cm, a founding event) as if they were granted."""
    terms = Terms(
        format=report.format or "swiss",
        level=report.level or "",
        rounds=report.rounds or _rounds_played(report),
        minutes=report.minutes,
        increment=report.increment or 0,
        stages=report.stages,
        annex=report.annex or "",
        founding=report.founding and "founding" in rulebook.decisions,
    )
    is_adjusted = "cm" in rulebook.decisions and report.cm != rulebook.standard(terms)
    return terms._replace(cm=report.cm) if is_adjusted else terms


def _rounds_played(report: Report) -> int:
    if last_round := max((game.round or 0 for game in report.games), default=0):
        return last_round
    return max(
        Counter(no for game in report.games for no in (game.white, game.black)).values(), default=0
    )


def event_of(key: int, report: Report, terms: Terms, entrants: Sequence[Entrant]) -> Event:
    games = [
        Game(
            game.round or 0,
            game.white,
            game.black,
            WHITES_HALVES[game.outcome],
            FORFEIT
            if not game.played or game.outcome == "none"
            else ""
            if game.rated
            else NOT_RATED,
        )
        for game in report.games
    ]
    start = report.start or report.end or date.min
    return Event(key, start, report.end or start, terms, sorted(entrants), games)


def entrant_of(
    player: Player, rulebook: Rulebook, start: date, no: int = 0, rank: int | None = None
) -> Entrant:
    """The facts as the register has them now (G17)."""
    outside = getattr(player, rulebook.outside_rating) if rulebook.outside_rating else None
    registered = not rulebook.registration or player.is_registered_on(start)
    return Entrant(
        no, player.pk, player.sex == Player.Sex.FEMALE, rank, player.title, outside, registered
    )


def paperwork_of(report: Report) -> Paperwork:
    """As much of it as the report itself attests."""
    return Paperwork(
        chief_arbiter_signed=report.chief_arbiter_signed,
        pairing_officer_signed=report.pairing_officer_signed,
        program=report.program or "",
        organiser_qualified=report.organiser_qualified,
    )


def findings_of(remarks: Iterable[RuleFinding]) -> list[Finding]:
    return [
        Finding(each.severity, each.code, Text(each.template, dict(each.values)))
        for each in remarks
    ]
