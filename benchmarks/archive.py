"""Times planning and loading an invented archive. Each town adds as many entries as the first."""

from accounts.actors import COMMAND_LINE
from benchmarks.invented_archive import CHILDREN, Habits, InventedArchive, invent_archive
from benchmarks.specs import AMATEUR, Figures, run_option
from benchmarks.timing import rolled_back, seconds_for
from players.importing.columns import PLAYERS
from players.importing.register_files import import_players
from ratings.archives.applying import apply_plan
from ratings.archives.plans import PlanRow, make_plan
from ratings.archives.sections import read_sections

FACTS = {"system": AMATEUR, "level": "city"}
PLAYERS_TO_A_CHILD = 50  # A small run has small towns.


def time_plan(towns: int) -> Figures:
    with rolled_back():
        archive = _registered_archive(towns)
        return Figures(cold=seconds_for(_plan, archive))


def time_apply(towns: int) -> Figures:
    with rolled_back():
        archive = _registered_archive(towns)
        sections = read_sections(archive.files, FACTS)
        plan = []
        for section in sections:
            for entrant in section.report.players:
                place = (section.file, str(section.position), str(entrant.no))
                plan.append(PlanRow(*place, name=entrant.name, person=archive.truth[place]))
        seconds = seconds_for(apply_plan, COMMAND_LINE, sections, plan, reason="old", new_sex="M")
        return Figures(cold=seconds)


def _plan(archive: InventedArchive) -> None:
    make_plan(COMMAND_LINE, read_sections(archive.files, FACTS))


def _registered_archive(towns: int) -> InventedArchive:
    children = min(CHILDREN, run_option("players") // PLAYERS_TO_A_CHILD)
    habits = Habits(children=max(children, 400), tournaments=24 if children == CHILDREN else 2)
    archive = invent_archive(run_option("seed"), habits, towns)
    import_players(COMMAND_LINE, PLAYERS.read(archive.register))
    return archive
