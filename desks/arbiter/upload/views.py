"""Making drafts from files or a pasted table. A second page asks only what it has to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.findings import Finding, Refusal, errors_in, text
from common.spreadsheets.reading import read_sheets
from desks.arbiter.pages import OpenEvent, open_event
from desks.arbiter.upload.forms import ResultUploadForm, encode_files, takes_groups
from desks.arbiter.upload.namesakes import NamesakePage, join_as_answered, next_page
from desks.arbiter.upload.storing import earlier_upload, redirect_to_next_step, store_version
from players.matching.section_titles import earliest_birth_year, sex_in_title
from rating_engine import RULEBOOKS
from tournaments.access import systems_of
from tournaments.formats import is_table, read_file
from tournaments.formats.crosstable.mapping import (
    COLUMN_ROLES,
    preview_columns,
)
from tournaments.formats.game_list.mapping import GAME_COLUMN_ROLES, preview_games
from tournaments.formats.game_list.round_files import FileSet, join_round_files
from tournaments.formats.tables.column_preview import UNKNOWN_HEADERS, ColumnPreview
from tournaments.models import Section, Tournament
from tournaments.report import Reading, Report
from tournaments.submissions.naming import names_of
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.whole import BOTH_CHESS_SYSTEMS, GroupUpload, start_tournament

# The token is new on each page, and the others are among the carried files.
NOT_SENT_AGAIN = {"csrfmiddlewaretoken", "file", "pasted", "read_again"}
# Words in a stage's title that say how late it was played. The first that is found counts.
STAGE_ORDER = {
    "加赛": 3,
    "play-off": 3,
    "playoff": 3,
    "半决赛": 1,
    "semi": 1,
    "决赛": 2,
    "final": 2,
}


class UploadedSection(NamedTuple):
    """One section or stage, and the files that held it."""

    file_set: FileSet
    reading: Reading

    @property
    def title(self) -> str:
        return self.reading.section or self.file_set.name

    @property
    def stage_order(self) -> int:
        """Guessed from the title, since the order of the files' names puts 决赛 before 预赛."""
        title = self.title.casefold()
        for word, order in STAGE_ORDER.items():
            if word in title:
                return order
        return 0

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.reading.findings)


class TableToMap(NamedTuple):
    preview: ColumnPreview
    roles: Mapping[str, Any]  # The label of each role that its kind of table has.


class ColumnQuestion(NamedTuple):
    """A column of the file, for the arbiter to say what it holds."""

    title: str
    examples: list[str]
    role: str


@desk_page
def upload_results(request: HttpRequest, actor: Actor, pk: int | None = None) -> HttpResponse:
    """Takes the results of a new event or, with `pk`, a new version of an event's."""
    event = open_event(actor, pk).event if pk else None
    form = ResultUploadForm(request, actor, event)
    context: dict[str, Any] = {"form": form, "event": event}
    if form.is_valid():
        event = event or form.cleaned_data.get("event")
        try:
            return ResultUpload(request, actor, form, event).respond()
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "arbiter/upload.html", context)


class ResultUpload:
    """One posted step of an upload. It ends in drafts, or in a page with a further question."""

    def __init__(
        self, request: HttpRequest, actor: Actor, form: ResultUploadForm, event: Section | None
    ) -> None:
        self.request = request
        self.actor = actor
        self.form = form
        self.event = event
        self.system = event.system if event else form.cleaned_data["system"]
        self.takes_groups = takes_groups(event)
        self.systems = [self.system] if self.system else []
        if form.cleaned_data.get("both_systems"):
            self.system = self.system or BOTH_CHESS_SYSTEMS[0]
            if self.system not in BOTH_CHESS_SYSTEMS:
                raise Refusal(text("Only amateur and local chess can share a report."))
            self.systems = list(BOTH_CHESS_SYSTEMS)
        self.posted_roles = request.POST.getlist("role")
        self.column_roles = {
            index: role
            for index, role in enumerate(self.posted_roles)
            if role and role in COLUMN_ROLES | GAME_COLUMN_ROLES
        }

    def respond(self) -> HttpResponse:
        if "by_hand" in self.request.POST:
            self.require_system(sections=[])
            blank = [GroupUpload(Reading(Report(system=self.system)))]
            if self.event:
                store_version(self.actor, self.event, blank[0])
                return redirect("arbiter:players", self.event.pk)
            tournament = start_tournament(self.actor, blank, self.systems)
            return redirect("arbiter:players", tournament.sections.earliest("pk").pk)

        files = self.form.original_files()
        sections = self.read_sections(files)
        self.require_system(sections)
        unasked = self.edited_draft_to_ask_about()
        if unasked:
            return self.ask(
                "replace_draft",
                files,
                draft=unasked.draft,
                stamp=unasked.stamp,
                roles=self.posted_roles,
            )
        is_mapping_wanted = self.form.cleaned_data["map_columns"]
        if is_mapping_wanted or self.needs_column_roles(sections):
            table = self.preview_table(files)
            if table:
                return self.ask_for_columns(files, table, sections)
            if is_mapping_wanted:
                raise Refusal(
                    text("Columns can be mapped only in one crosstable, or in pairing sheets.")
                )
        chosen = [sections[index] for index in self.chosen_indexes(sections)]
        chosen = chosen or self.obvious_choice(sections)
        if not chosen:
            return self.ask(
                "sections",
                files,
                sections=sections,
                roles=self.posted_roles,
                takes_groups=self.takes_groups,
            )
        if len(chosen) > 1 and ("join" in self.request.POST or not self.takes_groups):
            return self.open_joined_draft(files, sections)
        return self.open_drafts([GroupUpload(each.reading, each.file_set.files) for each in chosen])

    def obvious_choice(self, sections: list[UploadedSection]) -> list[UploadedSection]:
        """Returns the tables to take without asking, or none if the arbiter has to choose."""
        if len(sections) == 1:
            return sections
        if any(each.stage_order for each in sections):
            return []
        titles = names_of([section.reading for section in sections]).titles
        if self.event and not self.takes_groups:
            # The whole workbook again, for one of its sections.
            return [sections[titles.index(self.event.title)]] if self.event.title in titles else []
        are_groups = all(_names_a_group(title) for title in titles)
        # Tables of one title may be that group's stages.
        names = {(each.reading.report.name, each.reading.section) for each in sections}
        are_distinct = len(names) == len(sections)
        return sections if are_groups and are_distinct and not _errors_of(sections) else []

    def edited_draft_to_ask_about(self) -> OpenEvent | None:
        """Returns the event, if the file would replace edits that the user has not given up."""
        if self.event is None:
            return None
        opened = open_event(self.actor, self.event.pk)
        has_edits = opened.draft and opened.draft.edits
        return opened if has_edits and self.request.POST.get("replaces") != opened.stamp else None

    def read_sections(self, files: list[OriginalFile]) -> list[UploadedSection]:
        sections = []
        roles = self.column_roles or None
        for file_set in join_round_files(files, roles, self.form.encoding_of):
            encoding = self.form.encoding_of(file_set.files[0])
            for reading in read_file(file_set.source, self.system, roles, encoding):
                sections.append(UploadedSection(file_set, reading))
        return sorted(sections, key=lambda section: section.stage_order)

    def chosen_indexes(self, sections: Sequence[UploadedSection]) -> list[int]:
        """Returns which sections are ticked, in the order of play that the arbiter gives."""
        data = self.request.POST
        ticked = [index for index in range(len(sections)) if str(index) in data.getlist("section")]
        ticked.sort(key=lambda index: data.get(f"order-{index}", "").zfill(3))
        return ticked

    def require_system(self, sections: Sequence[UploadedSection]) -> None:
        files_name_it = sections and all(section.reading.report.system for section in sections)
        if not self.system and not files_name_it:
            raise Refusal(text("Choose the rating system."))
        named = RULEBOOKS.keys() & {section.reading.report.system for section in sections}
        if not named.issubset(systems_of(self.actor)):
            raise Refusal(text("Your account does not cover this rating system."))

    def needs_column_roles(self, sections: Sequence[UploadedSection]) -> bool:
        errors = _errors_of(sections)
        if self.column_roles:
            return bool(errors)  # The arbiter's own choice may be the cause.
        return any(error.code == UNKNOWN_HEADERS for error in errors)

    def preview_table(self, files: list[OriginalFile]) -> TableToMap | None:
        """Returns the table to map. Of several files, only pairing sheets can share a mapping."""
        encoding = self.form.encoding_of(files[0])
        if not is_table(files[0].data, encoding):
            return None
        games = preview_games(read_sheets(files[0].data, encoding))
        if games:
            return TableToMap(games, GAME_COLUMN_ROLES)
        crosstable = preview_columns(files[0].data, encoding) if len(files) == 1 else None
        return TableToMap(crosstable, COLUMN_ROLES) if crosstable else None

    def ask_for_columns(
        self, files: list[OriginalFile], to_map: TableToMap, sections: Sequence[UploadedSection]
    ) -> HttpResponse:
        table = to_map.preview
        roles = self.column_roles or dict(enumerate(table.roles))
        columns = []
        for index, title in enumerate(table.header):
            examples = [row[index] for row in table.rows if row[index]]
            columns.append(ColumnQuestion(title, examples, role=roles.get(index, "")))
        errors = _errors_of(sections) if self.column_roles else []
        return self.ask("mapping", files, columns=columns, roles=to_map.roles, errors=errors)

    def ask_about_namesakes(
        self, files: list[OriginalFile], sections: Sequence[UploadedSection], page: NamesakePage
    ) -> HttpResponse:
        indexes = self.chosen_indexes(sections)
        return self.ask(
            "namesakes",
            files,
            namesakes=page,
            is_repeated=self.request.POST.get("asked_stage") == str(page.stage),
            section_indexes=indexes,
            stage_titles=[sections[index].title for index in indexes],
            roles=self.posted_roles,
        )

    def ask(self, page: str, files: list[OriginalFile], **context: Any) -> HttpResponse:
        """Renders a further question, whose form carries the files and the answers so far."""
        encoded_files = encode_files(files)
        posted = self.request.POST.lists()
        answers = {name: values for name, values in posted if name not in NOT_SENT_AGAIN}
        carried = {
            "carried": encoded_files,
            "last_step": (answers | {"carried": [encoded_files]}).items(),
            "system": self.system,
            "event": self.event,
            "form": self.form,
        }
        return render(self.request, f"arbiter/{page}.html", carried | context)

    def open_joined_draft(
        self, files: list[OriginalFile], sections: Sequence[UploadedSection]
    ) -> HttpResponse:
        stages = [sections[index] for index in self.chosen_indexes(sections)]
        errors = _errors_of(stages)
        if errors:
            raise Refusal(text("The file has errors, so no event was stored."), errors)
        joined = join_as_answered([stage.reading.report for stage in stages], self.request.POST)
        namesakes = next_page(joined.questions)
        if namesakes:
            return self.ask_about_namesakes(files, sections, namesakes)
        notes = [note for stage in stages for note in stage.reading.findings]
        reading = Reading(
            report=joined.report,
            findings=joined.findings + notes,
            section="+".join(stage.reading.section for stage in stages),
        )
        distinct_files = list(
            dict.fromkeys(file for stage in stages for file in stage.file_set.files)
        )
        return self.open_drafts([GroupUpload(reading, distinct_files)])

    def open_drafts(self, groups: Sequence[GroupUpload]) -> HttpResponse:
        """Stores the groups, unless the user has drafts of them, and leads to the next step."""
        tournament = None if self.event else self.find_earlier_upload(groups)
        if tournament:
            messages.info(self.request, _("You have uploaded this file before. This is its draft."))
        elif self.event and not (self.takes_groups and len(groups) * len(self.systems) > 1):
            store_version(self.actor, self.event, groups[0])
            return redirect("arbiter:event", self.event.pk)
        else:
            tournament = start_tournament(self.actor, groups, self.systems, announced=self.event)
        return redirect_to_next_step(self.actor, tournament)

    def find_earlier_upload(self, groups: Sequence[GroupUpload]) -> Tournament | None:
        is_read_differently = bool(self.column_roles or self.form.cleaned_data["encoding"])
        return earlier_upload(self.actor, groups, self.systems, is_read_differently)


def _names_a_group(title: str) -> bool:
    """Says whether the title gives a sex or an age limit, as no stage's does."""
    return bool(sex_in_title(title) or earliest_birth_year(title, timezone.localdate()))


def _errors_of(sections: Sequence[UploadedSection]) -> list[Finding]:
    return [error for section in sections for error in section.errors]
