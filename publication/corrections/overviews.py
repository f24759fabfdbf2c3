"""A correction's outcome as its page reads it. The outcome itself may have a million rows."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.jobs.paged_rows import PagedRows
from publication.corrections.outcomes import (
    CorrectedConsent,
    CorrectedEntry,
    CorrectionOutcome,
    ListChange,
    MovedEvent,
    PendingChange,
)
from publication.trials.effects import ListEffect, effect_of, reaches_nothing


class OutcomeOverview(NamedTuple):
    """Has the fields of `CorrectionOutcome`, with every long list as `PagedRows`."""

    token: str
    players: Sequence[str]
    lists: list[ListChange]
    coming: list[ListChange]
    pending: Sequence[PendingChange]
    unfinished: Sequence[str]
    overruled: Sequence[str]
    consents: list[CorrectedConsent]
    moved: list[MovedEvent]
    reaches_nothing: bool
    effect: ListEffect | None  # Only an amendment has one.


def make_overview(outcome: CorrectionOutcome, *, is_amendment: bool) -> OutcomeOverview:
    effect = effect_of(outcome) if is_amendment else None
    return OutcomeOverview(
        token=outcome.token,
        players=PagedRows(sorted(outcome.players), str),
        lists=[_with_paged_rows(change) for change in outcome.lists],
        coming=[_with_paged_rows(change) for change in outcome.coming],
        pending=PagedRows(outcome.pending, PendingChange),
        unfinished=PagedRows(outcome.unfinished, str),
        overruled=PagedRows(outcome.overruled, str),
        consents=outcome.consents,
        moved=outcome.moved,
        reaches_nothing=reaches_nothing(outcome),
        effect=effect.with_paged_rows() if effect else None,
    )


def _with_paged_rows(change: ListChange) -> ListChange:
    return change._replace(entries=PagedRows(change.entries, CorrectedEntry))
