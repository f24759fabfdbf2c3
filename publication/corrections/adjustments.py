"""Makes, replaces and takes back adjustments on one list, for one player or many (rules V5)."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date

from django.utils import timezone

from accounts.models import Permission
from common.findings import Finding, Refusal, Text, text
from players.facts.cells import HIGHEST_RATING
from players.models import Player
from publication.corrections.inputs import AuditSubject, HistoryEditor
from publication.corrections.outcomes import ListChange, corrected_entries
from publication.corrections.requests import Adjust
from rating_engine.values import Adjustment, Entries
from ratings.replay.loaded_history import LoadedHistory
from ratings.replay.periods import StoredPeriod
from ratings.storage.adjustments import adjustments_by_list, stored_adjustments
from ratings.storage.tally import visible_changes
from ratings.systems import Calendar, lock_system

MOST_FAULTS_SHOWN = 50


def adjustable_dates(calendar: Calendar) -> list[date]:
    """Returns the dates of the lists after the opening one, up to the first that is not yet due."""
    dates = [each.date for each in calendar.lists if not each.is_opening]
    if calendar.next_date:
        dates += calendar.due()
        dates.append(max(calendar.next_date, calendar.list_for(timezone.localdate())))
    return dates


def adjust_list(editor: HistoryEditor, request: Adjust) -> AuditSubject:
    """Stores the decisions about every player in the request, or none."""
    editor.actor.require(Permission.APPROVAL, request.system)
    lock_system(request.system)
    calendar = Calendar(request.system)
    earlier_date = _date_before(calendar, request.list_date)
    players = _find_players(request)

    decided: dict[int, Adjustment | None] = {}
    for number, player in players.items():
        female = player.sex == Player.Sex.FEMALE
        decided[player.pk] = Adjustment(request.ratings.get(number), female)
    decided |= {players[number].pk: None for number in request.taken_back}

    rows = stored_adjustments(request.system, decided)
    rows = rows.filter(list_date__gt=earlier_date, list_date__lte=request.list_date)
    standing = adjustments_by_list(rows)
    had_one = set().union(*standing.values())
    # An earlier decision may bear the date of a list that the schedule has since dropped.
    changes = {day: dict.fromkeys(old) for day, old in standing.items()}
    is_issued = calendar.is_issued(request.list_date)
    before = {} if is_issued else _adjusted_entries(calendar, request.list_date, decided.keys())
    editor.set_adjustments(request.system, changes | {request.list_date: decided})

    entries = _adjusted_entries(calendar, request.list_date, decided.keys())
    _refuse_any(_needless_decisions(request, players, entries, had_one))
    if not is_issued:
        editor.coming.append(_coming_change(request, players, before, entries))
    editor.overruled = sorted(
        number
        for number, rating in request.ratings.items()
        if entries[players[number].pk].rating != rating
    )
    return _audit_subject(request, players)


def _adjusted_entries(calendar: Calendar, list_date: date, players: Collection[int]) -> Entries:
    """Returns these players' entries as the list has them, or will have."""
    if list_date in calendar.due()[1:]:  # Its stored results do not rest on the lists before it.
        return LoadedHistory(calendar, list_date).last_period(calendar.timeline).entries
    return StoredPeriod(calendar, list_date).period_before(players).close(list_date)


def _coming_change(
    request: Adjust, players: Mapping[str, Player], before: Entries, after: Entries
) -> ListChange:
    """Returns what the decisions do to a list that is not issued, as its events stand now."""
    numbers = {player.pk: number for number, player in players.items()}
    changes = visible_changes({key: (before.get(key), after.get(key)) for key in numbers})
    entries = corrected_entries(changes, numbers)
    return ListChange(request.system, request.list_date, revision=0, entries=entries)


def _date_before(calendar: Calendar, list_date: date) -> date:
    """Returns the date of the list before one that can be adjusted. Refuses any other date."""
    if calendar.opening and list_date == calendar.opening.date:
        raise Refusal(text("The opening list cannot be adjusted. Correct the opening entry."))
    dates = adjustable_dates(calendar)
    if not dates:
        raise Refusal(text("This system has no list to adjust yet."))
    if list_date not in dates:
        message = text(
            "No list of %(date)s can be adjusted. The nearest that can is dated %(nearest)s.",
            date=list_date,
            nearest=min(dates, key=lambda day: abs(day - list_date)),
        )
        raise Refusal(message)
    return max((day for day in dates if day < list_date), default=date.min)


def _find_players(request: Adjust) -> dict[str, Player]:
    """Returns the request's players by number. Refuses a wrong number or an impossible rating."""
    mentions = Counter(request.numbers)
    if not mentions:
        raise Refusal(text("Name at least one player."))
    records = Player.objects.filter(number__among=mentions).only("number", "sex", "merged_into")
    players = {player.number: player for player in records}
    merged = Player.objects.filter(number__among=mentions, merged_into__isnull=False)
    kept_numbers = dict(merged.values_list("number", "merged_into__number"))

    faults = []
    for number, count in mentions.items():
        if number not in players:
            faults.append(text("Nobody in the register has the number %(id)s.", id=number))
        elif number in kept_numbers:
            message = text(
                "%(id)s was merged into %(kept)s. Change that record.",
                id=number,
                kept=kept_numbers[number],
            )
            faults.append(message)
        elif count > 1:
            faults.append(text("%(id)s is given more than once.", id=number))
    for rating in sorted(set(request.ratings.values())):
        if not 1 <= rating <= HIGHEST_RATING:
            faults.append(text("“%(value)s” cannot be a rating.", value=rating))
    _refuse_any(faults)
    return players


def _needless_decisions(
    request: Adjust, players: Mapping[str, Player], entries: Entries, had_one: Collection[int]
) -> list[Text]:
    """Finds the decisions that have nothing to act on, since the number or date may be mistyped."""
    faults = []
    for number in request.taken_back:
        if players[number].pk not in had_one:
            faults.append(text("%(id)s has no adjustment on that list.", id=number))
    for number in request.removed:
        entry = entries.get(players[number].pk)
        is_removed = entry is not None and entry.is_adjusted
        if not is_removed and players[number].pk not in had_one:
            faults.append(text("%(id)s has no rating on that list to remove.", id=number))
    return faults


def _refuse_any(faults: list[Text]) -> None:
    if len(faults) == 1:
        raise Refusal(faults[0])
    if faults:
        findings = [Finding("error", "adjustment", fault) for fault in faults[:MOST_FAULTS_SHOWN]]
        raise Refusal(text("Nothing was adjusted. Errors: %(count)s.", count=len(faults)), findings)


def _audit_subject(request: Adjust, players: Mapping[str, Player]) -> AuditSubject:
    summary = text(
        "Decided on the list of %(date)s. Ratings set: %(set)s; removed: %(removed)s; "
        "adjustments taken back: %(taken_back)s.",
        date=request.list_date,
        set=len(request.ratings),
        removed=len(request.removed),
        taken_back=len(request.taken_back),
    )
    key = f"list:{request.system}:{request.list_date}"
    if len(players) == 1:
        key = f"player:{request.numbers[0]}"
    return AuditSubject(summary, key=key, authority_path="", system=request.system)
