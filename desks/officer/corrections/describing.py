"""A correction in the officer's own terms. Unlike an erratum, this names people."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.templatetags.systems import system_title
from common.templatetags.office import dash
from players.models import Player
from publication.corrections import requests
from publication.models import Correction
from tournaments.models import Submission, Tournament


class Description(NamedTuple):
    sentence: str
    form: str  # The address of the page that asks for it.
    may_undo: bool = False


def describe(request: requests.Request) -> Description:
    match request:
        case requests.Replace():
            if not (
                version := Submission.objects.filter(pk=request.submission)
                .select_related("tournament")
                .first()
            ):
                return Description(
                    _("Replace a report with a draft that is gone"), reverse("officer:corrections")
                )
            facts = {"event": version.tournament.name, "version": version.version}
            sentence = _("Replace the report of %(event)s with version %(version)s") % facts
            return Description(sentence, reverse("officer:replace", args=[version.tournament_id]))
        case requests.Withdraw():
            sentence = _("Withdraw %(event)s") % {
                "event": Tournament.objects.get(pk=request.tournament).name
            }
            return Description(sentence, reverse("officer:withdraw", args=[request.tournament]))
        case requests.FixFacts():
            facts = {"player": _named(request.player), "facts": "; ".join(_mended_facts(request))}
            sentence = _("Mend the details of %(player)s (%(facts)s)") % facts
            return Description(sentence, reverse("officer:mend_facts", args=[request.player]))
        case requests.FixOpening():
            facts = {"player": _named(request.player), "system": system_title(request.system)}
            sentence = _("Mend the opening entry of %(player)s in %(system)s") % facts
            return Description(
                sentence, reverse("officer:mend_opening", args=[request.system, request.player])
            )
        case requests.Merge():
            stands = Player.objects.filter(
                number=request.drop, merged_into__number=request.keep
            ).exists()
            return _pair(_("Merge %(drop)s into %(keep)s"), request)._replace(may_undo=stands)
        case requests.Unmerge():
            merged = requests.decode_request(
                Correction.objects.get(pk=request.correction).request_json
            )
            assert isinstance(merged, requests.Merge)
            return _pair(_("Undo the merge of %(drop)s into %(keep)s"), merged)


def _pair(sentence: str, merge: requests.Merge) -> Description:
    address = f"{reverse('officer:merge')}?{urlencode({'keep': merge.keep, 'drop': merge.drop})}"
    return Description(sentence % {"keep": _named(merge.keep), "drop": _named(merge.drop)}, address)


def _named(number: str) -> str:
    return f"{Player.objects.get(number=number).name} {number}"


def _mended_facts(request: requests.FixFacts) -> Iterator[str]:
    if request.sex is not None:
        yield f"{_('Sex')} → {Player.Sex(request.sex).label}"
    if request.title is not None:
        yield f"{_('Title')} → {dash(request.title)}"
    if request.outside is not None:
        yield f"{_('FMJD or national rating')} → {dash(request.outside or None)}"
    if request.registered is not None:
        yield f"{_('Registered on the first day')} → {_('Yes') if request.registered else _('No')}"
