"""Everything that the office finds in a submission, but for the regulation's own conditions, which are the engine's."""

from collections import Counter
from collections.abc import Iterator, Mapping

from django.utils import timezone

from common.findings import Finding, Text, text
from players.matching.candidates import Match
from rating_engine import TITLES
from rating_engine.rulebook import Rulebook
from tournaments.entrants.identifying import (
    SAME_PLAYER,
    clear_choice,
    entrant_at,
    is_guest,
    open_questions,
)
from tournaments.entrants.identities import Identity, identify, takes_fmjd_ratings
from tournaments.entrants.newcomers import doubts_as_findings, registered_meanwhile
from tournaments.models import Submission
from tournaments.report import Report
from tournaments.validation.contradictions import check_report
from tournaments.validation.duplicates import find_duplicates

REQUIRED_FACTS = {
    "name": text("The event's name is missing."),
    "start": text("The first day is missing."),
    "end": text("The last day is missing."),
    "format": text("The format, such as Swiss or round robin, is missing."),
    "level": text("The event's level is missing."),
}


def check_submission(
    submission: Submission,
    identities: Mapping[int, Identity] | None = None,
    *,
    approving: bool = False,
    with_candidates: bool = True,
) -> list[Finding]:
    """An error stops a submission or an approval; a breach needs a waiver like the regulation's own."""
    identities = identify(submission) if identities is None else identities
    report, rulebook = submission.report, submission.tournament.rulebook
    questions = open_questions(identities) if with_candidates else {}
    return [
        *check_report(report),
        *missing_facts(report),
        *find_duplicates(submission, identities, approving=approving),
        *(
            _unsettled(rulebook, each, questions.get(no))
            for no, each in identities.items()
            if each.kind == "unsettled"
        ),
        *_entered_twice(identities),
        *doubts_as_findings(registered_meanwhile(submission, identities), identities),
        *_not_over(report),
        *(note for note in submission.file_notes if not _since_given(note, report)),
        *_disagreements(rulebook, identities),
    ]


def check_facts(plan: Report) -> list[Finding]:
    """For an event that has no games yet."""
    return [finding for finding in check_report(plan) if finding.code != "no-games"]


def facts_lacking(report: Report) -> list[str]:
    return [fact for fact in REQUIRED_FACTS if not str(getattr(report, fact) or "").strip()]


def missing_facts(report: Report) -> list[Finding]:
    return [
        Finding(
            "error",
            "missing-fact",
            REQUIRED_FACTS[fact],
            text("“%(fact)s” (option --%(fact)s)", fact=fact),
        )
        for fact in facts_lacking(report)
    ]


def _since_given(note: Finding, report: Report) -> bool:
    return (
        note.code.startswith("unclear-")
        and getattr(report, note.code.removeprefix("unclear-"), None) is not None
    )


def _unsettled(rulebook: Rulebook, identity: Identity, match: Match | None) -> Finding:
    if is_guest(rulebook, identity.entrant) and not identity.entrant.sex:
        message = text("This guest's sex is missing. Give it on the desk or in the file.")
        return Finding("error", "unsettled", message, entrant_at(identity.entrant))
    players = (
        []
        if match is None
        else [match.player]
        if match.player
        else [each.player for each in match.candidates]
    )
    described = (
        " ".join(map(str, filter(None, [p.number, p.name, p.sex, p.birth_year]))) for p in players
    )
    if players:
        message = text("Not matched. Candidates: %(players)s.", players="; ".join(described))
    elif match:
        message = text(
            "Not matched, and there is no candidate. Enter a newcomer (on the command line, --register-new)."
        )
    else:
        message = text("Not matched yet.")
    if match and clear_choice(match):
        advice = text(
            "If it is the first, confirm that (on the command line, --confirm-candidates)."
        )
        message = text("%(problem)s %(advice)s", problem=message, advice=advice)
    if match and match.problem:
        message = text("%(problem)s %(advice)s", problem=match.problem, advice=message)
    return Finding("error", "unsettled", message, entrant_at(identity.entrant))


def _entered_twice(identities: Mapping[int, Identity]) -> Iterator[Finding]:
    """Settling allows no such thing, but a later merge can bring it about."""
    entries = Counter(each.player for each in identities.values())
    for each in identities.values():
        if each.player and entries[each.player] > 1:
            yield Finding("error", "same-player", SAME_PLAYER, entrant_at(each.entrant))


def _not_over(report: Report) -> Iterator[Finding]:
    if report.end and report.end > timezone.localdate():
        yield Finding(
            "breach",
            "not-over",
            text("The last day, %(end)s, is yet to come. Check it.", end=report.end),
        )


def _disagreements(rulebook: Rulebook, identities: Mapping[int, Identity]) -> Iterator[Finding]:
    """One note for each fact, however many players it concerns."""
    known = [(each.entrant, each.player) for each in identities.values() if each.player]
    differing: dict[str, tuple[Text, list[str]]] = {
        "sex-differs": (text("sex"), [p.number for e, p in known if e.sex and e.sex != p.sex]),
        "birth-differs": (
            text("birth year"),
            [
                p.number
                for e, p in known
                if e.birth_date and p.birth_year and e.birth_date[:4] != str(p.birth_year)
            ],
        ),
        "title-differs": (
            text("title"),
            [p.number for e, p in known if e.title in TITLES and e.title != p.title],
        ),
        "consent-differs": (
            text("consent"),
            [p.number for e, p in known if e.consent and e.consent != p.consent],
        ),
    }
    if takes_fmjd_ratings(rulebook):
        numbers = [
            p.number for e, p in known if e.fmjd and e.fmjd != getattr(p, rulebook.outside_rating)
        ]
        differing["fmjd-differs"] = (text("FMJD rating"), numbers)
    for code, (fact, numbers) in differing.items():
        if numbers:
            message = text(
                "The file and the register differ on the %(fact)s of %(numbers)s. The register's is used.",
                fact=fact,
                numbers=", ".join(numbers),
            )
            yield Finding("note", code, message)
