"""The page that makes a seeding list, for an entry list or for a whole region."""

import tempfile
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

from django import forms
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import desk_page
from accounts.actors import Actor
from accounts.audit import record
from accounts.authorities import find_authority
from accounts.templatetags.systems import system_title
from common.findings import Refusal, text
from common.spreadsheets.writing import CSV_TYPE, XLSX_TYPE, csv_chunks, file_name, write_xlsx
from common.templatetags.office import day
from desks.arbiter.forms import DayField, system_choice, words
from desks.arbiter.seeding.lists import Seed, Seeding, seeding_page
from desks.arbiter.typed_lines import entrants_in
from desks.refusals import refusal_as_message
from players.matching.candidates import match_entrants
from players.models import Player
from tournaments.access import systems_of
from tournaments.entrants.identifying import clear_choice
from tournaments.formats.swiss_manager import COLUMNS, swiss_manager_row
from tournaments.report import ReportEntrant


class SeedingForm(forms.Form):
    day = DayField(label=_("First day"))
    region = words(label=_("Region"), help_text=_("As in 广东/深圳; empty for the whole country."))
    entries = forms.CharField(
        label=_("Entry list"),
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=_(
            "One player a line: a number, or a name with sex and birth year, as in “王小明 男 2015”."
        ),
    )

    def __init__(self, request: HttpRequest, actor: Actor) -> None:
        usual = {
            "day": timezone.localdate(),
            "region": actor.authority_path,
            "system": next(iter(systems_of(actor)), ""),
        }
        super().__init__(request.POST or None, initial=usual | request.GET.dict(), label_suffix="")
        self.fields["system"] = system_choice(actor, required=True)


class Line(NamedTuple):
    """A line of the entry list, with each player whom it may mean; the last one is a newcomer."""

    entrant: ReportEntrant
    people: dict[str, Player]
    chosen: str


@desk_page
def seeding(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    form = SeedingForm(request, actor)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusal_as_message(request):
            facts = form.cleaned_data
            ratings = Seeding(facts["system"], facts["day"])
            if layout := request.POST.get("whole"):
                region = Actor(None, "", authority_path=find_authority(facts["region"] or "").path)
                seeds = ratings.of_register(Player.objects.filter(region.covering("home__path")))
                return _download(actor, ratings, seeds, layout, region=region.authority_path)
            lines = _lines(facts["entries"], request.POST if "entrants" in request.POST else {})
            context |= {"ratings": ratings, "lines": _with_seeds(lines, ratings)}
            if layout := request.POST.get("entrants"):
                people = _chosen(lines)
                return _download(
                    actor,
                    ratings,
                    ratings.of_entrants(people),
                    layout,
                    players=[p.number for p in people],
                )
    return render(request, "arbiter/seeding.html", context)


def _lines(entries: str, choices: Mapping[str, Any]) -> list[Line]:
    entrants = entrants_in(entries)
    if not entrants:
        raise Refusal(text("Type or paste the entry list first."))
    lines = []
    for entrant, match in zip(entrants, match_entrants(entrants), strict=True):
        found = (
            [match.player]
            if match.player
            else [each.player for each in match.candidates if not each.differs]
        )
        people = {player.number: player for player in found}
        if not match.player:
            people["new"] = Player(name=entrant.name, sex=entrant.sex or "")
            people["new"].birth = entrant.birth_date
        clear = clear_choice(match)
        usual = clear.number if clear else "" if found else "new"
        lines.append(Line(entrant, people, choices.get(f"line-{entrant.no}", usual)))
    return lines


def _chosen(lines: list[Line]) -> list[Player]:
    if undecided := [line.entrant.name for line in lines if line.chosen not in line.people]:
        raise Refusal(text("Choose who is meant by: %(names)s.", names=", ".join(undecided)))
    people = [line.people[line.chosen] for line in lines]
    if unknown := [person.name for person in people if not person.sex]:
        raise Refusal(
            text(
                "A base rating depends on the sex. Add it for: %(names)s.", names=", ".join(unknown)
            )
        )
    return people


def _with_seeds(lines: list[Line], ratings: Seeding) -> list[tuple[Line, list[tuple[str, Seed]]]]:
    seeds = ratings.seeds([person for line in lines for person in line.people.values()])
    return [(line, [(key, next(seeds)) for key in line.people]) for line in lines]


def _download(
    actor: Actor, ratings: Seeding, seeds: Iterable[Seed], layout: str, **details: Any
) -> FileResponse:
    """Through a temporary file, so that a country's register takes no more memory than a club's."""
    system, file = ratings.rulebook.system, tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    if layout == "excel":
        source = day(ratings.in_force.date if ratings.in_force else None)
        titles = [f"{system_title(system)} {_('Seeding list')}", f"{_('List in force')}: {source}"]
        write_xlsx(file, [seeding_page(seeds, titles)])
    else:
        rows = (swiss_manager_row(seed.player, seed.rating) for seed in seeds)
        file.writelines(chunk.encode() for chunk in csv_chunks(chain([COLUMNS], rows)))
    file.seek(0)
    where = {"system": system, "authority_path": actor.authority_path}
    record(actor, "seeding-list", text("Downloaded a seeding list."), **where, **details)
    extension, content_type = ("xlsx", XLSX_TYPE) if layout == "excel" else ("csv", CSV_TYPE)
    name = file_name(f"seeding-{system}-{ratings.day}", extension)
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
