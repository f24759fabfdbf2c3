"""The job that checks an import by a dry run, or does it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction
from django.http import QueryDict

from accounts.actors import Actor
from accounts.models import Authority
from common.findings import Refusal, text
from desks.register.importing.answers import questions_context
from desks.register.importing.kinds import GuidedImportResult, guided_import
from players.change_descriptions import describe_edits
from players.importing import staging
from players.importing.register_files import ImportResult
from players.new_player import PlayerRecord
from players.privacy.allowance import log_disclosures
from players.privacy.public import AgeCutoff, mask
from ratings.opening.files import OpeningImport
from ratings.opening.identifying import UnidentifiedRows

MOST_SHOWN = 200
MOST_ERRORS_SHOWN = 1000
CHECK_PAGE = "register/import/check.html"


class ImportPage(NamedTuple):
    """The page to show while nothing is imported: the dry run, questions or errors."""

    template: str
    context: dict[str, Any]
    posted: QueryDict


class ImportDone(NamedTuple):
    summary: str


def run_step(
    actor: Actor, system: str, token: str, answers: dict[str, list[str]]
) -> ImportPage | ImportDone:
    """Does what the form asks with the staged upload. `answers` are the form's."""
    posted = QueryDict(mutable=True)
    for name, values in answers.items():
        posted.setlist(name, values)
    guided = guided_import(actor, system, posted)
    upload = staging.load(actor, token)
    form = guided.mapping_form(upload)
    if not form.is_valid():
        raise Refusal(text("Something has changed since the preview. Please look at it again."))
    try:
        run_import = guided.prepare(form, upload)
        with transaction.atomic():
            result = run_import()
            if posted.get("step") != "import":
                page = ImportPage(CHECK_PAGE, _dry_run_context(actor, result), posted)
                transaction.set_rollback(True)
                return page
    except UnidentifiedRows as unidentified:
        context = questions_context(unidentified.questions)
        return ImportPage("register/import/identify.html", context, posted)
    except Refusal as refusal:
        context = {
            "refusal": Refusal(refusal.message, refusal.findings[:MOST_ERRORS_SHOWN]),
            "more": len(refusal.findings[MOST_ERRORS_SHOWN:]),
        }
        return ImportPage(CHECK_PAGE, context, posted)
    finally:
        log_disclosures(actor)  # A dry run or a refusal rolls the log back.
    staging.discard(actor, token)
    return ImportDone(result.summary)


def _dry_run_context(actor: Actor, result: GuidedImportResult) -> dict[str, Any]:
    """Returns only what the page shows, since it is stored and the file may be huge."""
    opened = _opening_preview(result.opening) if result.opening else None
    return {"opened": opened, **_preview(actor, result.register)}


def _opening_preview(opening: OpeningImport) -> dict[str, Any]:
    return {
        "totals": opening.totals,
        "unfinished": list(opening.unfinished),
        "assumptions": opening.assumptions,
        "publicity": opening.publicity,
    }


def _preview(actor: Actor, imported: ImportResult) -> dict[str, Any]:
    """Returns what the dry run's page shows of the register."""
    edits = imported.all_edits[:MOST_SHOWN]
    edited_players = [edit.player for edit in edits]
    descriptions = describe_edits([edit.changes for edit in edits])
    masked = _own_masked_players(actor, imported.records)
    shown = list(islice(masked, MOST_SHOWN))
    return {
        "imported": {"summary": imported.summary, "updated": imported.updated},
        "notes": imported.findings[:MOST_SHOWN],
        "more": len(imported.findings[MOST_SHOWN:]),
        "changed": list(zip(edited_players, descriptions, strict=True)),
        "masked_count": len(shown) + sum(1 for _player in masked),
        "masked": [(player, mask(player.name)) for player in shown],
    }


def _own_masked_players(actor: Actor, players: Iterable[PlayerRecord]) -> Iterator[PlayerRecord]:
    """Leaves out other authorities' players, since a row that changes nothing may name anyone."""
    own_homes = set(Authority.objects.filter(actor.covering("path")).values_list("pk", flat=True))
    own = (player for player in players if player.home_id in own_homes)
    cutoff = AgeCutoff.today()
    return (each for each in own if cutoff.hides(each.consent, each.birth_year, each.birth_date))
