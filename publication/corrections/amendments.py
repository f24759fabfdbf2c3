"""Amends a system's parameters, which is a correction of all that they reach (rules V1 to V3)."""

from collections.abc import Iterable
from datetime import date

from accounts.models import Permission
from common.findings import Refusal, Text, text
from publication.corrections.inputs import AuditSubject, HistoryEditor
from publication.corrections.outcomes import MovedEvent
from publication.corrections.requests import Amend
from publication.issuing import is_live
from rating_engine.parameter_kinds import ParameterError
from rating_engine.timeline import BEGINNING, DatedValues, Timeline, ValuesConflict
from ratings.models import Approval
from ratings.replay.new_rules import replay_under
from ratings.systems import Calendar, lock_system
from tournaments.amendments import Amendment, timeline_of
from tournaments.fees import refresh_fees
from tournaments.models import Section, as_json


class ValuesRefused(Refusal):
    """Refuses some values. `names` has the parameters at fault."""

    def __init__(self, message: Text, names: Iterable[str]) -> None:
        super().__init__(message)
        self.names = list(names)


def read_amendment(system: str, start: date | None, settings: Iterable[str]) -> Amend:
    """Returns the request for settings such as `k=20`, or refuses with the cause."""
    rulebook = timeline_of(system).on(start or BEGINNING)
    try:
        values = rulebook.parse_settings(settings)
    except ParameterError as cause:
        raise Refusal(words_of(cause)) from cause
    shown = {name: rulebook.declarations[name].show(value) for name, value in values.items()}
    return Amend(system, start, shown)


def amended_timeline(calendar: Calendar, request: Amend) -> Timeline:
    """Returns the system's rules as amended. It refuses values that cannot hold on some day."""
    if not request.values:
        raise Refusal(text("Set at least one parameter."))
    try:
        timeline = calendar.timeline.amended(DatedValues(request.first_day, request.values))
    except ValuesConflict as conflict:
        cause = words_of(conflict.cause)
        if conflict.day != request.first_day:
            cause = text(
                "With the values in force from %(date)s: %(cause)s", date=conflict.day, cause=cause
            )
        names = [conflict.cause.name, conflict.cause.values.get("higher", "")]
        raise ValuesRefused(cause, names) from conflict
    _check_list_months(calendar, timeline)
    return timeline


def warnings_about(request: Amend) -> list[Text]:
    """Returns what an amendment does that the moves of ratings do not show."""
    warnings = _later_settings(request)
    reached = Section.objects.filter(system=request.system, start__gte=request.first_day)
    if "fee_percent" in request.values and reached.exclude(current=None).exists():
        message = text(
            "The new fee also holds for events that are already reported, even if they have paid."
        )
        warnings.append(message)
    return warnings


def _later_settings(request: Amend) -> list[Text]:
    """Warns of each value that ends early, since an amendment with a later date changes it."""
    amendments = timeline_of(request.system).amendments
    ends: dict[str, date] = {}
    for name, value in request.values.items():
        # Of two with one date, the one entered later takes the other's place.
        settings = {each.start: each.values[name] for each in amendments if name in each.values}
        days = [day for day in settings if day > request.first_day and settings[day] != value]
        if days:
            ends[name] = min(days)
    return [
        text(
            "The value of %(name)s holds only until %(date)s, when another amendment sets it.",
            name=name,
            date=day,
        )
        for name, day in sorted(ends.items())
    ]


def amend_rules(editor: HistoryEditor, request: Amend) -> AuditSubject:
    """Stores an amendment, and works out again everything from the first day that it changes."""
    system = request.system
    editor.actor.require(Permission.APPROVAL, system)
    switches = lock_system(system)
    old = Calendar(system)
    new = Calendar(system, amended_timeline(old, request))
    in_force = old.timeline.on(request.first_day).parameters.shown()
    editor.replaced.values = {name: in_force.get(name, "") for name in request.values}

    was_live = is_live(switches, old)
    editor.moved = _move_pending_events(old, new)
    if was_live and not is_live(switches, new):  # The next list has come forward.
        switches.live_from = new.next_date
        switches.save()
    changed_days = old.timeline.differences(new.timeline)
    if changed_days:
        editor.replayed[system] = replay_under(
            new, changed_days[0], editor.progress, store=not editor.is_preview
        )
    Amendment.objects.create(
        system=system,
        start=request.start,
        values_json=as_json(request.values),
        reason=editor.reason,
        entered_by=editor.actor.user,
    )
    refresh_fees(old.timeline, new.timeline)
    return AuditSubject(_summary(request), key=f"system:{system}", authority_path="", system=system)


def _check_list_months(calendar: Calendar, timeline: Timeline) -> None:
    """Refuses other months on any day up to the latest list. An opening list was never due."""
    latest = calendar.latest
    if latest is None or latest.is_opening:
        return
    for day in calendar.timeline.differences(timeline):
        months_differ = timeline.on(day).list_months != calendar.timeline.on(day).list_months
        if months_differ and day <= latest.date:
            message = text(
                "The months of the lists can change only from a day after the latest list, which "
                "is dated %(date)s.",
                date=latest.date,
            )
            raise ValuesRefused(message, ["list_months"])


def _move_pending_events(old: Calendar, new: Calendar) -> list[MovedEvent]:
    """Gives each event that is on no list yet the list that now takes it (G6)."""
    last_issued = old.latest.date if old.latest else date.min
    pending = Approval.objects.filter(system=old.system, list_date__gt=last_issued)
    moves = [
        MovedEvent(event, before=list_date, after=new.list_for(end))
        for event, end, list_date in pending.order_by("pk").values_list("pk", "end", "list_date")
        if new.list_for(end) != old.list_for(end)
    ]
    moved = [Approval(pk=move.section, list_date=move.after) for move in moves]
    Approval.objects.bulk_update(moved, ["list_date"])
    return moves


def words_of(cause: ParameterError) -> Text:
    return Text(cause.template, dict(cause.values))


def _summary(request: Amend) -> Text:
    if request.start is None:
        return text("Amended the rules from the beginning: %(values)s.", values=request.settings)
    return text(
        "Amended the rules from %(date)s: %(values)s.", date=request.start, values=request.settings
    )
