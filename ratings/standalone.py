"""Rating one report on the ratings that it gives, with no office behind it."""

from datetime import date

from msgspec.structs import replace

from common.findings import Finding, text
from rating_engine import RULEBOOKS
from rating_engine.cards import head_count
from rating_engine.period import Period
from rating_engine.values import ACTIVE, Entrant, PlayerEntry, RatedEvent
from ratings.engine_input import event_of, paperwork_of, terms_of
from ratings.opening.loading import ASSUMED_GAMES
from tournaments.report import Report

# For each fact that a file may lack, values that between them show whether it matters.
ALTERNATIVES = {"format": ("round-robin",), "level": ("province",), "minutes": (600,)}


def rate_report(report: Report) -> RatedEvent:
    """The remarks include the regulation's breaches, as far as the report itself shows them."""
    rulebook = RULEBOOKS[report.system or ""]
    highest = max(rulebook.ceilings.values(), default=None)
    entrants, standings = [], {}
    for key, each in enumerate(report.players, 1):
        female, outside, rating = each.sex == "F", each.fmjd, each.rating
        if highest:  # A rating above every authority's band is the national office's.
            outside, rating = (rating, None) if rating and rating > highest else (None, rating)
        registered = not (each.guest and rulebook.registration)
        entrants.append(
            Entrant(each.no, key, female, each.rank, each.title or "", outside, registered)
        )
        if rating:
            games = ASSUMED_GAMES if each.games is None else each.games
            standings[key] = PlayerEntry(ACTIVE, rating, games, date.min, female)
    terms = terms_of(report, rulebook)
    event = event_of(0, report, terms, entrants)
    results, remarks = Period(rulebook, standings).rate(event, standings)
    conditions = [
        *rulebook.check_terms(terms, head_count(event)),
        *rulebook.check_paperwork(terms, paperwork_of(report)),
    ]
    return RatedEvent(results, conditions + remarks)


def check_rateable(report: Report) -> list[Finding]:
    """Asks for a missing fact only if it would change a figure, and notes where a player is taken to be a man."""
    if report.system not in RULEBOOKS:
        message = text(
            "Name the rating system with --system: one of %(systems)s.",
            systems=", ".join(RULEBOOKS),
        )
        return [Finding("error", "missing-fact", message)]
    figures = _figures(report)
    findings = [
        Finding(
            "error",
            "missing-fact",
            text("The figures depend on --%(option)s, which the file does not give.", option=fact),
        )
        for fact, values in ALTERNATIVES.items()
        if getattr(report, fact) is None
        and any(_figures(replace(report, **{fact: value})) != figures for value in values)
    ]
    as_women = [replace(entrant, sex=entrant.sex or "F") for entrant in report.players]
    if (
        not findings
        and as_women != report.players
        and _figures(replace(report, players=as_women)) != figures
    ):
        message = text(
            "Players whose sex the file does not give are rated as men, and this affects the figures."
        )
        findings.append(Finding("note", "sex-assumed", message))
    return findings


def _figures(report: Report) -> list[tuple[int | None, int | None]]:
    return [(result.change, result.first_rating) for result in rate_report(report).results]
