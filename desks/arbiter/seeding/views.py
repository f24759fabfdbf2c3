"""The page that makes a seeding list, for an entry list or for a whole region."""

import io
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import desk_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.places.authorities import find_authority
from common.findings import Refusal, Text, text
from common.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from desks.arbiter.entry_lists import parse_entry_list
from desks.arbiter.forms import DayField, system_field, text_field
from desks.arbiter.pages import mark_of
from desks.arbiter.seeding import files
from desks.arbiter.seeding.lists import Seed, SeedingRatings
from desks.jobs import blink_or_refuse, progress_page, send_file
from desks.refusals import refusal_as_message
from players.matching.lists import RowMatch, match_rows
from players.matching.sections import SectionToMatch
from players.models import Player
from tournaments.access import systems_of
from tournaments.report import ReportEntrant

NEWCOMER = "new"  # In place of a number, for someone who is not in the register.
ROWS_CHANGED = text(
    "The list has changed since it was looked up. Check the rows below, and download it again."
)


class SeedingForm(forms.Form):
    day = DayField(label=_("First day"))
    region = text_field(
        label=_("Region"), help_text=_("As in 广东/深圳; empty for the whole country.")
    )
    entries = forms.CharField(
        label=_("Entry list"),
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=_(
            "One player a line: a number, or a name with sex, birth year and school, "
            "as in “王小明 男 2015 南山实验小学”."
        ),
    )

    def __init__(self, request: HttpRequest, actor: Actor) -> None:
        defaults = {
            "day": timezone.localdate(),
            "region": actor.authority_path,
            "system": next(iter(systems_of(actor)), ""),
        }
        initial = defaults | request.GET.dict()
        super().__init__(request.POST or None, initial=initial, label_suffix="")
        self.fields["system"] = system_field(actor, required=True)


class EntryListLine(NamedTuple):
    """A line of the entry list, with the players whom it may mean."""

    entrant: ReportEntrant
    field: str  # The name of its radio buttons.
    match: RowMatch
    options: dict[str, Player]  # By number, or NEWCOMER.
    chosen: str  # A key of `options`, or blank.


class SeededOption(NamedTuple):
    seed: Seed
    evidence: list[Text]


class SeededLine(NamedTuple):
    line: EntryListLine
    options: dict[str, SeededOption]  # One for each of the line's options.


@desk_page
def seeding_list(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    """Looks up an entry list, or downloads its seeding list or a region's.

    The download buttons are named `entrants` and `whole`, and their value is the file's layout.
    """
    form = SeedingForm(request, actor)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusal_as_message(request):
            data = form.cleaned_data
            if request.POST.get("whole"):
                return _download_region(actor, data, request.POST["whole"])
            ratings = SeedingRatings(data["system"], data["day"])
            choices = request.POST.dict() if "entrants" in request.POST else {}
            lines = _match_entry_list(actor, data["entries"], choices)
            seeded_lines = _seed_lines(lines, ratings)
            mark = _mark_of_rows(ratings, seeded_lines)
            context |= {"ratings": ratings, "seeded_lines": seeded_lines, "mark": mark}
            context["can_confirm"] = any(line.match.only_fit and not line.chosen for line in lines)
            if request.POST.get("entrants"):
                if request.POST.get("shown", mark) != mark:
                    raise Refusal(ROWS_CHANGED)
                return _download_entrants(actor, ratings, lines, request.POST["entrants"])
    return render(request, "arbiter/seeding.html", context)


def _match_entry_list(actor: Actor, typed: str, choices: Mapping[str, Any]) -> list[EntryListLine]:
    entrants = parse_entry_list(actor, typed)
    if not entrants:
        raise Refusal(text("Type or paste the entry list first."))
    lines = []
    times_seen: Counter[str] = Counter()
    matches = match_rows(actor, SectionToMatch(entrants))
    for entrant in entrants:
        match = matches[entrant.no]
        # A choice belongs to what the line says, so it follows a line that moves, and is forgotten
        # when the line is changed.
        digest = mark_of(msgspec.structs.replace(entrant, no=0))
        times_seen[digest] += 1
        field = f"line-{digest}-{times_seen[digest]}"
        default = _default_choice(match, confirms_only_fit="confirm_candidates" in choices)
        chosen = choices.get(field, default)
        lines.append(EntryListLine(entrant, field, match, _options_for(entrant, match), chosen))
    return lines


def _options_for(entrant: ReportEntrant, match: RowMatch) -> dict[str, Player]:
    options = {player.number: player for player in match.players}
    if match.is_linked:
        return options
    options[NEWCOMER] = Player(name=entrant.name, sex=entrant.sex or "", title=entrant.title or "")
    options[NEWCOMER].birth = entrant.birth_date
    return options


def _default_choice(match: RowMatch, confirms_only_fit: bool) -> str:
    player = match.only_fit if confirms_only_fit else match.sure
    if player:
        return player.number
    # A line whose number made no link may be a rated player's, mistyped.
    return "" if match.candidates or match.problem else NEWCOMER


def _seed_lines(lines: list[EntryListLine], ratings: SeedingRatings) -> list[SeededLine]:
    # All are seeded together, to keep the number of queries fixed.
    seeds = ratings.seeds([player for line in lines for player in line.options.values()])
    seeded_lines = []
    for line in lines:
        evidence = {each.player.number: each.evidence for each in line.match.candidates}
        options = {key: SeededOption(next(seeds), evidence.get(key, [])) for key in line.options}
        seeded_lines.append(SeededLine(line, options))
    return seeded_lines


def _mark_of_rows(ratings: SeedingRatings, seeded_lines: list[SeededLine]) -> str:
    rows = {
        each.line.field: {key: option.seed.rating for key, option in each.options.items()}
        for each in seeded_lines
    }
    return mark_of([ratings.rulebook.system, ratings.day, rows])


def _chosen_players(lines: list[EntryListLine]) -> list[Player]:
    undecided = [line.entrant.name for line in lines if line.chosen not in line.options]
    if undecided:
        raise Refusal(text("Choose who is meant by: %(names)s.", names=", ".join(undecided)))
    players = [line.options[line.chosen] for line in lines]
    without_sex = [player.name for player in players if not player.sex]
    if without_sex:
        names = ", ".join(without_sex)
        message = text("A base rating depends on the sex. Add it for: %(names)s.", names=names)
        raise Refusal(message)
    return players


def _download_entrants(
    actor: Actor, ratings: SeedingRatings, lines: list[EntryListLine], layout: str
) -> FileResponse:
    players = _chosen_players(lines)
    file = io.BytesIO()
    files.write_seeds(file, ratings, ratings.for_entrants(players), layout)
    file.seek(0)
    files.log_download(actor, ratings.rulebook.system, players=[each.number for each in players])
    name = files.seeding_name(ratings, layout)
    content_type = XLSX_TYPE if layout == files.EXCEL else CSV_TYPE
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)


def _download_region(actor: Actor, answers: Mapping[str, Any], layout: str) -> HttpResponseBase:
    job = start_job(
        actor,
        files.write_region,
        answers["system"],
        answers["day"],
        find_authority(answers["region"] or "").path,
        layout,
        title=text("Seeding list"),
        back=reverse("arbiter:seeding"),
        safe_to_repeat=True,
    )
    job = blink_or_refuse(job)
    return send_file(job) if job.is_done else progress_page(job)
