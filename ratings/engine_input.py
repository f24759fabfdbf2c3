"""Turns a report into the values that the engine takes."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from operator import attrgetter

from common.findings import Finding, Text
from players.models import Player
from rating_engine.rulebook import Rulebook
from rating_engine.traits import SystemTraits
from rating_engine.values import (
    FORFEIT,
    NOT_RATED,
    Entrant,
    Event,
    Game,
    GamePoints,
    Paperwork,
    RuleFinding,
    Scoresheet,
    Terms,
)
from tournaments.byes import bye_halves
from tournaments.report import HALF_POINTS, Report, ReportGame

WHITES_HALVES = {"white": 2, "draw": 1, "black": 0, "none": 1}


def terms_of(report: Report, rulebook: Rulebook) -> Terms:
    """Returns an event's terms, as if the arbiter's requests (Cm, founding) were granted."""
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
    return terms.replace(cm=report.cm) if is_adjusted else terms


def _rounds_played(report: Report) -> int:
    """Returns the last round or, in a grid without rounds, the most games that anyone has."""
    last_round = max((game.round or 0 for game in report.games), default=0)
    if last_round:
        return last_round
    games_each = Counter(no for game in report.games for no in (game.white, game.black))
    return max(games_each.values(), default=0)


def event_of(
    rulebook: Rulebook, key: int, report: Report, terms: Terms, entrants: Iterable[Entrant]
) -> Event:
    """Returns the event, with any rank that its rulebook works out from the scores (D6)."""
    start = report.start or report.end or date.min
    event = Event(
        key=key,
        start=start,
        end=report.end or start,
        terms=terms,
        entrants=sorted(entrants, key=attrgetter("no")),
        games=[_game_of(game) for game in report.games],
    )
    return rulebook.with_ranks(event, scoresheet_of(report))


def scoresheet_of(report: Report) -> Scoresheet:
    games = [
        GamePoints(
            round=game.round or 0,
            white=game.white,
            black=game.black,
            white_halves=HALF_POINTS[game.outcome].white,
            black_halves=HALF_POINTS[game.outcome].black,
            played=game.played,
        )
        for game in report.games
    ]
    ranks = {entrant.no: entrant.rank for entrant in report.players if entrant.rank}
    return Scoresheet(games=games, byes=bye_halves(report), ranks=ranks)


def _game_of(game: ReportGame) -> Game:
    excluded = ""
    if not game.played or game.outcome == "none":
        excluded = FORFEIT
    elif not game.rated:
        excluded = NOT_RATED
    return Game(game.round or 0, game.white, game.black, WHITES_HALVES[game.outcome], excluded)


def entrant_of(
    player: Player, rulebook: SystemTraits, start: date, no: int = 0, rank: int | None = None
) -> Entrant:
    """Returns a player's facts as the register has them now (G17)."""
    return Entrant(
        no=no,
        player=player.pk,
        female=player.sex == Player.Sex.FEMALE,
        rank=rank,
        title=player.title,
        outside=getattr(player, rulebook.outside_rating) if rulebook.outside_rating else None,
        registered=not rulebook.needs_registration or player.is_registered_on(start),
    )


def paperwork_of(report: Report) -> Paperwork:
    """Returns as much of the paperwork as the report itself attests."""
    return Paperwork(
        chief_arbiter_signed=report.chief_arbiter_signed,
        pairing_officer_signed=report.pairing_officer_signed,
        program=report.program or "",
        organiser_qualified=report.organiser_qualified,
    )


def findings_of(findings: Iterable[RuleFinding]) -> list[Finding]:
    """Turns the engine's findings into the office's, which can be translated and stored."""
    return [
        Finding(finding.severity, finding.code, Text(finding.template, dict(finding.values)))
        for finding in findings
    ]
