"""Keeps a player's adjustments in step with a merge, its undoing and a corrected sex."""

from collections.abc import Mapping
from datetime import date

from accounts.models import Permission
from common.findings import Refusal, text
from players.models import Player
from publication.corrections.inputs import HistoryEditor
from rating_engine import RULEBOOKS
from rating_engine.values import Adjustment
from ratings.storage.adjustments import AdjustmentsByList, adjustments_by_list, stored_adjustments


def merge_adjustments(editor: HistoryEditor, *, keep: Player, drop: Player) -> None:
    """Gives the kept record the other's adjustments. On a list with both, its own stands."""
    for system in RULEBOOKS:
        dropped = _adjustments_of(drop, system)
        if not dropped:
            continue
        _require_national_office(editor, system)
        kept = _adjustments_of(keep, system)
        changes = {
            day: {drop.pk: None, keep.pk: kept.get(day) or _given_to(keep, adjustment)}
            for day, adjustment in dropped.items()
        }
        editor.set_adjustments(system, changes)


def unmerge_adjustments(
    editor: HistoryEditor, replaced: Mapping[str, AdjustmentsByList], *, keep: Player, drop: Player
) -> None:
    """Gives the dropped record its adjustments back. A decision made since the merge stands."""
    for system, replaced_by_list in replaced.items():
        _require_national_office(editor, system)
        current = _adjustments_of(keep, system)
        changes = {}
        for day, old in replaced_by_list.items():
            dropped = old[drop.pk]
            assert dropped is not None
            changes[day] = {drop.pk: _given_to(drop, dropped), keep.pk: current.get(day)}
            was_moved = keep.pk in old
            if was_moved and current.get(day) == _given_to(keep, dropped):
                changes[day][keep.pk] = None
        editor.set_adjustments(system, changes)


def correct_sex_in_adjustments(editor: HistoryEditor, player: Player, female: bool) -> None:
    for system in RULEBOOKS:
        changes = {
            day: {player.pk: adjustment.replace(female=female)}
            for day, adjustment in _adjustments_of(player, system).items()
        }
        editor.set_adjustments(system, changes)


def _adjustments_of(player: Player, system: str) -> dict[date, Adjustment]:
    by_list = adjustments_by_list(stored_adjustments(system, [player.pk]))
    return {day: adjustments[player.pk] for day, adjustments in by_list.items()}


def _given_to(player: Player, adjustment: Adjustment) -> Adjustment:
    return adjustment.replace(female=player.sex == Player.Sex.FEMALE)


def _require_national_office(editor: HistoryEditor, system: str) -> None:
    actor = editor.actor
    if not (actor.is_officer_for(system) and actor.holds(Permission.APPROVAL)):
        raise Refusal(text("This would move an adjustment. Only the national office may do that."))
