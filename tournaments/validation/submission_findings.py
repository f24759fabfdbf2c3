"""Every check on a submission, except the regulation's own conditions, which the engine checks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from django.utils import timezone

from accounts.actors import Actor
from common.findings import Finding, Text, text
from players.matching.candidates import Match
from players.matching.lookups import disclose_matches
from players.models import Player
from players.privacy.disclosure import seen_by
from rating_engine import TITLES
from rating_engine.traits import SystemTraits
from tournaments.entrants.identifying import (
    SAME_PLAYER,
    entrant_label,
    is_guest,
    match_unidentified,
    only_fitting_player,
)
from tournaments.entrants.identities import Identity, identities_of
from tournaments.entrants.newcomers import registered_meanwhile, registered_meanwhile_errors
from tournaments.fees import check_entry_fees
from tournaments.models import Submission
from tournaments.report import Report, ReportEntrant
from tournaments.validation.contradictions import check_report
from tournaments.validation.duplicates import find_duplicates

REQUIRED_FACTS = {
    "name": text("The event's name is missing."),
    "start": text("The first day is missing."),
    "end": text("The last day is missing."),
    "format": text("The format, such as Swiss or round robin, is missing."),
    "level": text("The event's level is missing."),
}
# The facts on which a file and the register may differ, by the code of the note that says so.
COMPARED_FACTS = {
    "sex-differs": text("sex"),
    "birth-differs": text("birth year"),
    "title-differs": text("title"),
    "consent-differs": text("consent"),
    "fmjd-differs": text("FMJD rating"),
}
REFUSES = "refuses"  # A difference of consent in which the file is followed.
UNIDENTIFIED = "unsettled"  # The code of the finding. Programs read it, so it keeps this spelling.


def check_submission(
    submission: Submission,
    identities: Mapping[int, Identity] | None = None,
    *,
    approving: bool = False,
    candidates_for: Actor | None = None,
) -> list[Finding]:
    """Returns the findings on a submission.

    An error stops a submission or an approval. A breach needs a waiver, like the regulation's own.
    With `candidates_for`, each unidentified entrant's candidates are named, as that actor may see.
    """
    if identities is None:
        identities = identities_of(submission)
    report = submission.report
    rulebook = submission.section.traits
    matches = _describe_matches(candidates_for, submission, identities) if candidates_for else {}
    return [
        *check_report(report),
        *check_required_facts(report),
        *find_duplicates(submission, identities, approving=approving),
        *_check_identified(rulebook, identities, matches),
        *_check_entered_once(identities),
        *registered_meanwhile_errors(registered_meanwhile(submission, identities), identities),
        *_check_finished(report),
        *check_entry_fees(submission),
        *_open_file_notes(submission),
        *_compare_with_register(rulebook, identities),
    ]


def check_facts(plan: Report) -> list[Finding]:
    """Returns the errors in the facts of an event that has no games yet."""
    return [finding for finding in check_report(plan) if finding.code != "no-games"]


def missing_fact_names(report: Report) -> list[str]:
    return [fact for fact in REQUIRED_FACTS if not str(getattr(report, fact) or "").strip()]


def check_required_facts(report: Report) -> list[Finding]:
    """Returns an error for each required fact that the report lacks."""
    errors = []
    for fact in missing_fact_names(report):
        where = text("“%(fact)s” (option --%(fact)s)", fact=fact)
        errors.append(Finding("error", "missing-fact", REQUIRED_FACTS[fact], where))
    return errors


def _open_file_notes(submission: Submission) -> Iterator[Finding]:
    """Yields the notes on the file, except those on an unclear fact that has since been given."""
    for note in submission.file_notes:
        if note.code.startswith("unclear-"):
            fact = note.code.removeprefix("unclear-")
            if getattr(submission.report, fact, None) is not None:
                continue
        yield note


def _check_identified(
    rulebook: SystemTraits, identities: Mapping[int, Identity], matches: Mapping[int, Text]
) -> Iterator[Finding]:
    for no, identity in identities.items():
        if identity.kind != "unidentified":
            continue
        entrant = identity.entrant
        if is_guest(rulebook, entrant) and not entrant.sex:
            message = text("This guest's sex is missing. Give it on the desk or in the file.")
        elif no in matches:
            message = matches[no]
        else:
            message = text("Not matched yet.")
        yield Finding("error", UNIDENTIFIED, message, entrant_label(entrant))


def _describe_matches(
    actor: Actor, submission: Submission, identities: Mapping[int, Identity]
) -> dict[int, Text]:
    matches = match_unidentified(submission, identities)
    disclose_matches(actor, [identities[no].entrant for no in matches], matches.values())
    return {
        no: _describe_match(actor, identities[no].entrant, match) for no, match in matches.items()
    }


def _describe_match(actor: Actor, entrant: ReportEntrant, match: Match) -> Text:
    players = [seen_by(actor, player, entrant.name) for player in match.players]
    if players:
        candidates = "; ".join(_describe_player(player) for player in players)
        message = text("Not matched. Candidates: %(players)s.", players=candidates)
    else:
        message = text(
            "Not matched, and there is no candidate. "
            "Enter a newcomer (on the command line, --register-new)."
        )
    if only_fitting_player(match):
        advice = text(
            "If it is the first, confirm that (on the command line, --confirm-candidates)."
        )
        message = text("%(problem)s %(advice)s", problem=message, advice=advice)
    if match.problem:
        message = text("%(problem)s %(advice)s", problem=match.problem, advice=message)
    return message


def _describe_player(player: Player) -> str:
    facts = [player.number, player.name, player.sex, player.birth_year]
    return " ".join(str(fact) for fact in facts if fact)


def _check_entered_once(identities: Mapping[int, Identity]) -> Iterator[Finding]:
    # Identifying never makes two entrants one player, but a later merge can.
    counts = Counter(identity.player for identity in identities.values())
    for identity in identities.values():
        if identity.player and counts[identity.player] > 1:
            yield Finding("error", "same-player", SAME_PLAYER, entrant_label(identity.entrant))


def _check_finished(report: Report) -> Iterator[Finding]:
    if report.end and report.end > timezone.localdate():
        message = text("The last day, %(end)s, is yet to come. Check it.", end=report.end)
        yield Finding("breach", "not-over", message)


def _compare_with_register(
    rulebook: SystemTraits, identities: Mapping[int, Identity]
) -> Iterator[Finding]:
    """Yields one note for each fact that differs, however many players it concerns."""
    numbers_by_code = defaultdict(list)
    for identity in identities.values():
        if identity.player:
            for code in _difference_codes(rulebook, identity.entrant, identity.player):
                numbers_by_code[code].append(identity.player.number)
    for code, fact in COMPARED_FACTS.items():
        if code in numbers_by_code:
            message = text(
                "The file and the register differ on the %(fact)s of %(numbers)s. "
                "The register's is used.",
                fact=fact,
                numbers=", ".join(numbers_by_code[code]),
            )
            yield Finding("note", code, message)
    if REFUSES in numbers_by_code:
        message = text(
            "The file gives the consent of %(numbers)s as refused. Approval records that, and "
            "masks their names.",
            numbers=", ".join(numbers_by_code[REFUSES]),
        )
        yield Finding("note", "consent-differs", message)


def _difference_codes(
    rulebook: SystemTraits, entrant: ReportEntrant, player: Player
) -> Iterator[str]:
    if entrant.sex and entrant.sex != player.sex:
        yield "sex-differs"
    birth_years_known = entrant.birth_date and player.birth_year
    if birth_years_known and not str(entrant.birth_date).startswith(str(player.birth_year)):
        yield "birth-differs"
    if entrant.title in TITLES and entrant.title != player.title:
        yield "title-differs"
    if entrant.consent and entrant.consent != player.consent:
        yield REFUSES if entrant.consent == Player.Consent.REFUSED else "consent-differs"
    has_fmjd_rating = entrant.fmjd and rulebook.takes_fmjd_ratings
    if has_fmjd_rating and entrant.fmjd != getattr(player, rulebook.outside_rating):
        yield "fmjd-differs"
