"""Rates one report on the ratings that it gives, with no office behind it."""

from datetime import date

from django.utils import timezone
from msgspec.structs import replace

from common.findings import Finding, text
from rating_engine import RULEBOOKS
from rating_engine.adjustments import ASSUMED_GAMES
from rating_engine.cards import head_count
from rating_engine.period import Period
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline, printed_rulebook
from rating_engine.values import ACTIVE, Entrant, PlayerEntry, RatedEvent
from ratings.engine_input import event_of, paperwork_of, scoresheet_of, terms_of
from tournaments.report import Report

# For each fact that a file may lack, a value that changes the figures if the fact matters.
TRIAL_VALUES = {"format": "round-robin", "level": "province", "minutes": 600}


def default_rulebook(report: Report) -> Rulebook:
    """Returns the rulebook of the report's first day, with no office's amendments."""
    timeline = Timeline(printed_rulebook(report.system or ""))
    return timeline.on(report.start or report.end or timezone.localdate())


def rate_report(report: Report) -> RatedEvent:
    """Rates a report. The findings include those breaches that the report itself shows."""
    rulebook = default_rulebook(report)
    entrants = []
    listed = {}
    for key, reported in enumerate(report.players, 1):
        rating = reported.rating
        outside = reported.fmjd if rulebook.takes_fmjd_ratings else None
        if rating and rulebook.is_outside_rating(rating):
            outside = rating
            rating = None
        entrant = Entrant(
            no=reported.no,
            player=key,
            female=reported.sex == "F",
            rank=reported.rank,
            title=reported.title or "",
            outside=outside,
            registered=not (reported.guest and rulebook.needs_registration),
        )
        entrants.append(entrant)
        if rating:
            listed[key] = PlayerEntry(
                status=ACTIVE,
                rating=rating,
                games=ASSUMED_GAMES if reported.games is None else reported.games,
                last_played=date.min,
                female=entrant.female,
            )
    terms = terms_of(report, rulebook)
    event = event_of(rulebook, 0, report, terms, entrants)
    rated = Period(Timeline(rulebook), listed).rate(event, listed)
    findings = [
        *rulebook.check_terms(terms, head_count(event)),
        *rulebook.check_paperwork(terms, paperwork_of(report)),
        *rated.findings,
        *rulebook.check_results(event, scoresheet_of(report), rated.results),
    ]
    return RatedEvent(rated.results, findings)


def check_rateable(report: Report) -> list[Finding]:
    """Asks for each missing fact that would change a figure, and notes an assumed sex that does."""
    if report.system not in RULEBOOKS:
        message = text(
            "Name the rating system with --system: one of %(systems)s.",
            systems=", ".join(RULEBOOKS),
        )
        return [Finding("error", "missing-fact", message)]
    figures = _figures(report)
    errors = []
    for fact, value in TRIAL_VALUES.items():
        is_missing = getattr(report, fact) is None
        if is_missing and _figures(replace(report, **{fact: value})) != figures:
            message = text(
                "The figures depend on --%(option)s, which the file does not give.", option=fact
            )
            errors.append(Finding("error", "missing-fact", message))
    if errors:
        return errors

    as_women = [replace(entrant, sex=entrant.sex or "F") for entrant in report.players]
    if as_women != report.players and _figures(replace(report, players=as_women)) != figures:
        message = text(
            "Players whose sex the file does not give are rated as men, and this affects the "
            "figures."
        )
        return [Finding("note", "sex-assumed", message)]
    return []


def _figures(report: Report) -> list[tuple[int | None, int | None]]:
    return [(result.change, result.first_rating) for result in rate_report(report).results]
