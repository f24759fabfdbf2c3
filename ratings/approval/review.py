"""What a submitted or draft report would do: its breaches and notes, and every entrant's figures."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from common.findings import Finding, text
from rating_engine.cards import head_count
from rating_engine.values import Entrant, Event, Paperwork, Result
from ratings.approval.decisions import Decisions
from ratings.approval.programs import accepted_programs
from ratings.engine_input import entrant_of, event_of, findings_of, paperwork_of
from ratings.models import Approval, RatingList
from ratings.replay.periods import StoredPeriod, Turn
from ratings.systems import Calendar
from tournaments.entrants.identities import Identity, identify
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
    """Without `decisions`, as the arbiter requests; or for an approved event, as the officer decided."""
    tournament, report = submission.tournament, submission.report
    calendar = Calendar(tournament.system)
    approval = Approval.objects.filter(pk=tournament.pk).first()
    if approval and approval.submission_id == submission.pk:
        event = approval.event
    else:
        terms = (decisions or standing_decisions(submission, approval)).terms(report)
        identities = identify(submission) if identities is None else identities
        entrants = _entrants(submission, identities, approval.event if approval else None)
        event = event_of(tournament.pk, report, terms, list(entrants))
    # G17: a correction keeps the event's list, unless the event no longer ends before it.
    list_date = calendar.list_for(event.end)
    if approval:
        list_date = max(approval.list_date, calendar.rulebook.list_after(event.end))
    is_issued = calendar.is_issued(list_date)
    turn = Turn(
        list_date, event.end, event.start, report.name or "", submission.digest, tournament.pk
    )
    results, remarks = StoredPeriod(calendar, list_date if is_issued else None).try_out(event, turn)

    rulebook, by_number = calendar.rulebook, {result.no: result for result in results}
    findings = [
        *findings_of(rulebook.check_terms(event.terms, head_count(event))),
        *findings_of(rulebook.check_paperwork(event.terms, _paperwork(submission, event))),
        *findings_of(remarks),
        *_check_opening(calendar, event),
        *_notes(submission, event, by_number),
    ]
    provisional = calendar.is_provisional(event.start)
    return Review(
        event, by_number, findings, list_date, calendar.in_force(event.start), provisional
    )


def standing_decisions(
    submission: Submission, approval: Approval | None, waive: str = ""
) -> Decisions:
    """A corrected report keeps the officer's earlier decisions and waivers, except where its own request differs."""
    requested = Decisions.requested(submission.report, waive)
    if approval is None:
        return requested
    earlier, terms = Decisions.requested(approval.submission.report), approval.event.terms
    changed = {
        name: getattr(requested, name)
        for name in ("founding", "cm")
        if getattr(requested, name) != getattr(earlier, name)
    }
    reasons = {code: reason for code, reason in approval.reasons.items() if code not in changed}
    return Decisions.of(terms._replace(**changed), reasons, waive)


def _entrants(
    submission: Submission, identities: Mapping[int, Identity], approved: Event | None
) -> Iterator[Entrant]:
    copied = {each.player: each for each in approved.entrants} if approved else {}
    rulebook = submission.tournament.rulebook
    start = submission.report.start or timezone.localdate()
    for each in submission.report.players:
        kind, _, person = identities[each.no]
        entrant = entrant_of(person, rulebook, start, each.no, each.rank)
        if approved and person.pk and person.pk in copied:
            # The copied registration is of the first day, so it follows a corrected one, unless the register has
            # been edited and no longer agrees with the copy (G17).
            copy = copied[person.pk]
            agrees = copy.registered == person.is_registered_on(approved.start)
            yield copy._replace(
                no=each.no, rank=each.rank, registered=(entrant if agrees else copy).registered
            )
        elif kind == "guest":
            yield entrant._replace(registered=False)
        else:  # A newcomer goes under a key that no record has.
            yield entrant._replace(player=person.pk or -1 - each.no)


def _paperwork(submission: Submission, event: Event) -> Paperwork:
    tournament, report = submission.tournament, submission.report
    return paperwork_of(report)._replace(
        accepted_programs=accepted_programs(tournament.system),
        fee_paid=tournament.fee_paid or report.entry_fees == 0,
        days_taken=(timezone.localdate(tournament.first_submitted_at) - event.end).days,
        authority_level=tournament.authority.level,
    )


def _check_opening(calendar: Calendar, event: Event) -> Iterator[Finding]:
    if calendar.opening and event.start < calendar.opening.date:
        message = text(
            "The event began before the opening list of %(date)s, so it may be in those figures already.",
            date=calendar.opening.date,
        )
        yield Finding("breach", "before-opening", message)


def _notes(
    submission: Submission, event: Event, results: Mapping[int, Result]
) -> Iterator[Finding]:
    if differing := [
        each.no
        for each in submission.report.players
        if each.rating not in (None, results[each.no].rating)
    ]:
        message = text(
            "The file's ratings differ from the office's, which are the ones used, for start numbers %(numbers)s.",
            numbers=_some(differing),
        )
        yield Finding("note", "rating-differs", message)
    if lapsed := [each.no for each in event.entrants if each.player and not each.registered]:
        message = text(
            "Nothing is kept for start numbers %(numbers)s: they were not registered on the first day (article 7).",
            numbers=_some(lapsed),
        )
        yield Finding("note", "unregistered", message)


def _some(numbers: list[int]) -> str:
    return ", ".join(map(str, sorted(numbers)[:NUMBERS_SHOWN])) + (
        " …" if len(numbers) > NUMBERS_SHOWN else ""
    )
