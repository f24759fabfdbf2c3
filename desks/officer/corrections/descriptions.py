"""Describing a correction to an officer. Unlike an erratum, a description names people."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.templatetags.systems import system_title
from common.templatetags.office import dash, day
from players.models import Player
from players.privacy.disclosure import seen_by
from publication.corrections import requests
from publication.corrections.requests import decode_request
from publication.models import Correction
from ratings.models import RatingList
from tournaments.comparison.versions import VersionDifferences, differences_from_last
from tournaments.models import Section, Submission


class CorrectionDescription(NamedTuple):
    sentence: str
    form_url: str  # The page that asks for this correction.
    undo_url: str = ""
    differences: VersionDifferences | None = None  # What a replacement changes in the report.


def describe_correction(actor: Actor, request_json: str) -> CorrectionDescription:
    """Describes the stored request of a correction, or of a correction's job."""
    request: requests.Request = decode_request(request_json)
    match request:
        case requests.Replace():
            return _describe_replacement(actor, request)
        case requests.Withdraw():
            return _describe_withdrawal(request)
        case requests.FixFacts():
            return _describe_facts(actor, request)
        case requests.FixOpening():
            return _describe_opening(actor, request)
        case requests.Merge():
            return _describe_merge(actor, request)
        case requests.Unmerge():
            return _describe_unmerge(actor, request)
        case requests.Suspend():
            return _describe_suspension(actor, request)
        case requests.Annul():
            return _describe_annulment(actor, request)
        case requests.Adjust():
            return _describe_adjustment(actor, request)
        case requests.Amend():
            return _describe_amendment(request)


def _describe_replacement(actor: Actor, request: requests.Replace) -> CorrectionDescription:
    version = Submission.objects.filter(pk=request.submission).select_related("section").first()
    if not version:
        return CorrectionDescription(
            sentence=_("Replace a report with a draft that is gone"),
            form_url=reverse("officer:corrections"),
        )
    values = {"event": version.section.name, "version": version.version}
    return CorrectionDescription(
        sentence=_("Replace the report of %(event)s with version %(version)s") % values,
        form_url=reverse("officer:replace", args=[version.section_id]),
        differences=differences_from_last(actor, version),
    )


def _describe_withdrawal(request: requests.Withdraw) -> CorrectionDescription:
    section = Section.objects.get(pk=request.section)
    return CorrectionDescription(
        sentence=_("Withdraw %(event)s") % {"event": section.name},
        form_url=reverse("officer:withdraw", args=[section.pk]),
    )


def _describe_facts(actor: Actor, request: requests.FixFacts) -> CorrectionDescription:
    values = {
        "player": _name_and_number(actor, request.player),
        "facts": "; ".join(_changed_facts(request)),
    }
    return CorrectionDescription(
        sentence=_("Correct the details of %(player)s (%(facts)s)") % values,
        form_url=reverse("officer:correct_facts", args=[request.player]),
    )


def _changed_facts(request: requests.FixFacts) -> Iterator[str]:
    if request.sex is not None:
        yield f"{_('Sex')} → {Player.Sex(request.sex).label}"
    if request.title is not None:
        yield f"{_('Title')} → {dash(request.title)}"
    if request.outside is not None:
        yield f"{_('FMJD or national rating')} → {dash(request.outside or None)}"
    if request.registered is not None:
        answer = _("Yes") if request.registered else _("No")
        yield f"{_('Registered on the first day')} → {answer}"


def _describe_opening(actor: Actor, request: requests.FixOpening) -> CorrectionDescription:
    values = {
        "player": _name_and_number(actor, request.player),
        "system": system_title(request.system),
    }
    return CorrectionDescription(
        sentence=_("Correct the opening entry of %(player)s in %(system)s") % values,
        form_url=reverse("officer:correct_opening", args=[request.system, request.player]),
    )


def _describe_merge(actor: Actor, merge: requests.Merge) -> CorrectionDescription:
    still_merged = Player.objects.filter(number=merge.drop, merged_into__number=merge.keep)
    may_undo = still_merged.filter(actor.covering("home__path")).exists()
    return CorrectionDescription(
        sentence=_("Merge %(drop)s into %(keep)s") % _names_in(actor, merge),
        form_url=reverse("officer:merge", query={"keep": merge.keep, "drop": merge.drop}),
        undo_url=reverse("officer:unmerge", args=[merge.drop]) if may_undo else "",
    )


def _describe_unmerge(actor: Actor, request: requests.Unmerge) -> CorrectionDescription:
    merge = decode_request(Correction.objects.get(pk=request.correction).request_json)
    assert isinstance(merge, requests.Merge)
    return CorrectionDescription(
        sentence=_("Undo the merge of %(drop)s into %(keep)s") % _names_in(actor, merge),
        form_url=reverse("officer:unmerge", args=[merge.drop]),
    )


def _describe_adjustment(actor: Actor, request: requests.Adjust) -> CorrectionDescription:
    list_date = day(request.list_date)
    if not RatingList.objects.filter(system=request.system, date__gte=request.list_date).exists():
        list_date = _("%(date)s (not issued yet)") % {"date": list_date}
    values: dict[str, object] = {
        "list": f"{system_title(request.system)} · {list_date}",
        "set": len(request.ratings),
        "removed": len(request.removed),
        "taken_back": len(request.taken_back),
    }
    if len(request.numbers) > 1:
        sentence = _(
            "Adjust %(list)s (ratings set: %(set)s; removed: %(removed)s; "
            "adjustments taken back: %(taken_back)s)"
        )
    else:
        number = request.numbers[0]
        values |= {"player": _name_and_number(actor, number), "rating": request.ratings.get(number)}
        if request.ratings:
            sentence = _("Set the rating of %(player)s to %(rating)s on %(list)s")
        elif request.removed:
            sentence = _("Remove the rating of %(player)s on %(list)s")
        else:
            sentence = _("Take back the adjustment of %(player)s on %(list)s")
    return CorrectionDescription(
        sentence=sentence % values, form_url=reverse("officer:adjustments", args=[request.system])
    )


def _describe_suspension(actor: Actor, request: requests.Suspend) -> CorrectionDescription:
    values = _player_and_days(actor, request) | {"day": request.lifted_on}
    if request.lifted_on:
        sentence = _("Lift the suspension of %(player)s from %(day)s") % values
    else:
        sentence = _("Suspend %(player)s from %(first)s to %(last)s") % values
    if request.suspension:
        form_url = reverse("register:suspension", args=[request.player, request.suspension])
    else:
        form_url = reverse("register:suspend", args=[request.player])
    return CorrectionDescription(sentence=sentence, form_url=form_url)


def _describe_annulment(actor: Actor, request: requests.Annul) -> CorrectionDescription:
    values = _player_and_days(actor, request)
    return CorrectionDescription(
        sentence=_("Annul the games of %(player)s from %(first)s to %(last)s") % values,
        form_url=reverse("register:annul", args=[request.player]),
    )


def _player_and_days(actor: Actor, request: requests.Suspend | requests.Annul) -> dict[str, object]:
    return {
        "player": _name_and_number(actor, request.player),
        "first": request.first_day,
        "last": request.last_day,
    }


def _describe_amendment(request: requests.Amend) -> CorrectionDescription:
    sentence = _("Amend %(system)s from the beginning (%(values)s)")
    if request.start:
        sentence = _("Amend %(system)s from %(date)s (%(values)s)")
    values = {
        "system": system_title(request.system),
        "date": day(request.start),
        "values": request.settings,
    }
    return CorrectionDescription(
        sentence=sentence % values, form_url=reverse("officer:amendments", args=[request.system])
    )


def _names_in(actor: Actor, merge: requests.Merge) -> dict[str, str]:
    return {
        "keep": _name_and_number(actor, merge.keep),
        "drop": _name_and_number(actor, merge.drop),
    }


def _name_and_number(actor: Actor, number: str) -> str:
    player = Player.objects.select_related("home").filter(number=number).first()
    return f"{seen_by(actor, player).name} {number}" if player else number
