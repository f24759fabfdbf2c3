"""What a report would do if it were approved: its breaches and notes, and everyone's figures."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from common.findings import Finding, text
from players.models import Player
from rating_engine.cards import head_count
from rating_engine.conditions import MISSING_RULES
from rating_engine.values import Entrant, Event, Paperwork, Result
from ratings.approval.decisions import Decisions
from ratings.approval.programs import accepted_programs
from ratings.approval.registration import NEWCOMERS, check_newcomers
from ratings.approval.suspensions import check_annulments, check_suspensions
from ratings.engine_input import entrant_of, event_of, findings_of, paperwork_of, scoresheet_of
from ratings.models import Approval, RatingList
from ratings.replay.periods import StoredPeriod, Turn
from ratings.systems import Calendar
from tournaments.entrants.identities import Identity, identities_of
from tournaments.fees import fee_balance
from tournaments.models import Submission

NUMBERS_SHOWN = 12


class Review(NamedTuple):
    event: Event
    results: dict[int, Result]  # By start number.
    findings: list[Finding]
    list_date: date
    in_force: RatingList | None
    provisional: bool


def review(
    submission: Submission,
    decisions: Decisions | None = None,
    identities: Mapping[int, Identity] | None = None,
) -> Review:
    """Rates a version in its place in history, and checks it. Nothing is stored.

    Without `decisions`, it uses `default_decisions`.
    """
    section = submission.section
    calendar = Calendar(section.system)
    rulebook = submission.rulebook
    approval = Approval.objects.filter(pk=section.pk).first()
    if approval and approval.submission_id == submission.pk:
        event = approval.event
    else:
        decisions = decisions or default_decisions(submission, approval)
        identities = identities_of(submission) if identities is None else identities
        entrants = list(_entrants(submission, identities, approval))
        terms = decisions.terms(submission.report)
        event = event_of(rulebook, section.pk, submission.report, terms, entrants)

    if approval:
        # G17: a correction keeps the event's list, unless the event no longer ends before it.
        list_date = max(approval.list_date, calendar.timeline.list_after(event.end))
    else:
        list_date = calendar.list_for(event.end)
    turn = Turn(
        list_date=list_date,
        end=event.end,
        start=event.start,
        name=submission.report.name or "",
        digest=submission.digest,
        event=section.pk,
    )
    period = StoredPeriod(calendar, list_date if calendar.is_issued(list_date) else None)
    rated = period.preview_event(event, turn)
    results = {result.no: result for result in rated.results}

    sheet = scoresheet_of(submission.report)
    paperwork = _paperwork(submission, event, approval)
    findings = [
        *findings_of(rulebook.check_terms(event.terms, head_count(event))),
        *findings_of(rulebook.check_paperwork(event.terms, paperwork)),
        *findings_of(rated.findings),
        *findings_of(rulebook.check_results(event, sheet, rated.results)),
        *check_newcomers(rulebook, identities or {}, approval),
        *check_suspensions(event, approval),
        *check_annulments(event),
        *_check_opening(calendar, event),
        *_note_other_ratings(submission, results),
        *_note_unregistered(submission, event),
    ]
    return Review(
        event=event,
        results=results,
        findings=findings,
        list_date=list_date,
        in_force=calendar.in_force(event.start),
        provisional=calendar.is_provisional(event.start),
    )


def default_decisions(
    submission: Submission, approval: Approval | None, waive: str = ""
) -> Decisions:
    """Returns what the arbiter requests or, for an approved event, what the officer decided.

    A corrected report keeps the earlier decisions and waivers, except where its request differs.
    """
    requested = Decisions.requested(submission.report, waive)
    if approval is None:
        return requested
    requested_before = Decisions.requested(approval.submission.report)
    changed = {
        name: getattr(requested, name)
        for name in ("founding", "cm")
        if getattr(requested, name) != getattr(requested_before, name)
    }
    reasons = {code: reason for code, reason in approval.reasons.items() if code not in changed}
    reasons.pop(NEWCOMERS, None)  # It confirmed those newcomers, and not any that are added now.
    return Decisions.of(approval.event.terms.replace(**changed), reasons, waive)


def _entrants(
    submission: Submission, identities: Mapping[int, Identity], approval: Approval | None
) -> Iterator[Entrant]:
    """Yields each entrant's facts: from the register, or as an earlier approval copied them."""
    copies = {entrant.player: entrant for entrant in approval.event.entrants} if approval else {}
    rulebook = submission.section.traits
    start = submission.report.start or timezone.localdate()
    for reported in submission.report.players:
        identity = identities[reported.no]
        person = identity.person
        entrant = entrant_of(person, rulebook, start, reported.no, reported.rank)
        if approval and person.pk and person.pk in copies:
            yield _with_copied_facts(entrant, copies[person.pk], person, approval.event.start)
        elif identity.kind == "guest":
            yield entrant.replace(registered=False)
        elif person.pk:
            yield entrant
        else:  # A newcomer goes under a key that no record has.
            yield entrant.replace(player=-1 - reported.no)


def _with_copied_facts(
    entrant: Entrant, copy: Entrant, player: Player, copied_for: date
) -> Entrant:
    """Returns a corrected report's entrant with the facts that approval copied (G17).

    Registration is that of the first day, so it follows a corrected first day, unless the register
    has since been edited and no longer agrees with the copy.
    """
    register_agrees = copy.registered == player.is_registered_on(copied_for)
    registered = entrant.registered if register_agrees else copy.registered
    return copy.replace(no=entrant.no, rank=entrant.rank, registered=registered)


def _paperwork(submission: Submission, event: Event, approval: Approval | None) -> Paperwork:
    section = submission.section
    report = submission.report
    submitted_on = timezone.localdate(section.first_submitted_at)
    # An event that was approved without this breach is not given it by a correction.
    needs_rules = approval is None or MISSING_RULES in approval.reasons
    return paperwork_of(report).replace(
        lacks_rules=needs_rules and not section.rules,
        accepted_programs=accepted_programs(section.system),
        fee_paid=report.entry_fees == 0 or fee_balance(section, report).is_paid,
        days_taken=(submitted_on - event.end).days,
        authority_level=section.authority.level,
    )


def _check_opening(calendar: Calendar, event: Event) -> Iterator[Finding]:
    if calendar.opening and event.start < calendar.opening.date:
        message = text(
            "The event began before the opening list of %(date)s, so it may be in those figures "
            "already.",
            date=calendar.opening.date,
        )
        yield Finding("breach", "before-opening", message)


def _note_other_ratings(submission: Submission, results: Mapping[int, Result]) -> Iterator[Finding]:
    numbers = [
        entrant.no
        for entrant in submission.report.players
        if entrant.rating is not None and entrant.rating != results[entrant.no].rating
    ]
    if numbers:
        message = text(
            "The file's ratings differ from the office's, which are the ones used, for start "
            "numbers %(numbers)s.",
            numbers=_list_some(numbers),
        )
        yield Finding("note", "rating-differs", message)


def _note_unregistered(submission: Submission, event: Event) -> Iterator[Finding]:
    numbers = [
        entrant.no for entrant in event.entrants if entrant.player and not entrant.registered
    ]
    if numbers:
        message = text(
            "Nothing is kept for start numbers %(numbers)s: they were not registered on the first "
            "day (article %(article)s).",
            numbers=_list_some(numbers),
            article=submission.rulebook.clause("unregistered").article,
        )
        yield Finding("note", "unregistered", message)


def _list_some(numbers: list[int]) -> str:
    shown = ", ".join(str(no) for no in sorted(numbers)[:NUMBERS_SHOWN])
    return f"{shown} …" if len(numbers) > NUMBERS_SHOWN else shown
