"""The rows of each table: what is compared with what, and the target."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from benchmarks import sweep_items
from benchmarks.specs import AMATEUR, LARGEST_EVENT, Measurement

SMALL_IMPORT = 4000


class Comparison(Struct, kw_only=True, frozen=True):
    work: str
    ours: Measurement
    against: str
    baseline: Measurement
    times_as_fast: float | None = None  # The target is at least this,
    times_as_much: float | None = None  # or at most this, or there is none.
    unit: Literal["seconds", "queries"] = "seconds"


class ComparisonTable(Struct, kw_only=True, frozen=True):
    name: str  # For --only.
    title: str
    rows: list[Comparison]
    shows_memory: bool = False

    def measurements(self) -> list[Measurement]:
        """Returns each measurement once, however many rows use it."""
        used = [each for row in self.rows for each in (row.ours, row.baseline)]
        return list(dict.fromkeys(used))


def comparison_tables(players: int) -> list[ComparisonTable]:
    bulk_rows = [*_history_rows(), *_import_rows(players), *_workbook_rows()]
    return [
        ComparisonTable(name="bulk", title="bulk work", rows=bulk_rows, shows_memory=True),
        ComparisonTable(name="pages", title="pages and search", rows=_page_rows()),
        ComparisonTable(name="growth", title="growth", rows=_growth_rows()),
        ComparisonTable(name="archive", title="archives", rows=_archive_rows(), shows_memory=True),
        ComparisonTable(name="sweep", title="everything else", rows=_sweep_rows()),
    ]


def _history_rows() -> list[Comparison]:
    return [
        Comparison(
            work="`verify`",
            ours=Measurement("history:time_verify"),
            against="fetching its games and rows",
            baseline=Measurement("history:time_fetching_history"),
            times_as_much=3,
        ),
        Comparison(
            work="issuing a list",
            ours=Measurement("history:time_issuing"),
            against="`bulk_create` of its rows",
            baseline=Measurement("history:time_bulk_create"),
            times_as_fast=2,
        ),
        Comparison(
            work="correcting a year-old game",
            ours=Measurement("history:time_correction"),
            against="`verify` of that system",
            baseline=Measurement("history:time_verify_of_one_system", (AMATEUR,)),
            times_as_fast=10,
        ),
        Comparison(
            work="correcting an 8-year-old game",
            ours=Measurement("history:time_old_correction", office="old"),
            against="`verify`",
            baseline=Measurement("history:time_verify", office="old"),
            times_as_much=1,
        ),
        Comparison(
            work="correcting an 8-year-old event, which reaches most players",
            ours=Measurement("history:time_spreading_correction", office="old"),
            against="`verify`",
            baseline=Measurement("history:time_verify", office="old"),
            times_as_much=1,
        ),
        Comparison(
            work="previewing an amendment that changes every list",
            ours=Measurement("history:time_amendment_preview"),
            against="`verify` of that system",
            baseline=Measurement("history:time_verify_of_one_system", (AMATEUR,)),
            times_as_much=2,
        ),
        Comparison(
            work="trying other values on all past years",
            ours=Measurement("history:time_trial"),
            against="`verify` of that system",
            baseline=Measurement("history:time_verify_of_one_system", (AMATEUR,)),
            times_as_much=2,
        ),
    ]


def _import_rows(players: int) -> list[Comparison]:
    small = min(SMALL_IMPORT, players // 2)

    def importing(function: str, *arguments: int) -> Measurement:
        return Measurement(f"importing:{function}", arguments, office="empty")

    return [
        Comparison(
            work=f"importing {small:,} players",
            ours=importing("time_import", small),
            against="import-export, tuned",
            baseline=importing("time_tuned_import", small),
        ),
        Comparison(
            work=f"importing {players:,} players",
            ours=importing("time_import", players),
            against="import-export, tuned",
            baseline=importing("time_tuned_import", players),
        ),
        Comparison(
            work=f"importing {players:,} players",
            ours=importing("time_import", players),
            against=f"import-export's defaults, scaled up from {small:,} rows",
            baseline=importing("estimate_default_import", players, small),
            times_as_fast=5,
        ),
    ]


def _workbook_rows() -> list[Comparison]:
    workbook = Measurement("public:time_workbook")
    return [
        Comparison(
            work="a list as xlsx",
            ours=workbook,
            against="XlsxWriter in constant memory",
            baseline=Measurement("public:time_xlsxwriter_workbook"),
        ),
        Comparison(
            work="a list a tenth the size as xlsx",
            ours=replace(workbook, office="tenth"),
            against="tablib",
            baseline=Measurement("public:time_tablib_workbook", office="tenth"),
            times_as_fast=3,
        ),
        Comparison(
            work="the same xlsx again",
            ours=Measurement("public:time_stored_workbook"),
            against="making it",
            baseline=workbook,
        ),
    ]


def _page_rows() -> list[Comparison]:
    rows = []
    for kind in ("first", "deep", "filtered"):
        uncached = Comparison(
            work=f"{kind} list page, uncached",
            ours=Measurement("public:time_uncached_list_pages", ("lists", kind)),
            against="`ListView`",
            baseline=Measurement("public:time_uncached_list_pages", ("stock", kind)),
            times_as_fast=3,
        )
        cached = Comparison(
            work=f"{kind} list page, cached",
            ours=Measurement("public:time_cached_list_pages", ("lists", kind)),
            against="`ListView` under `cache_page`",
            baseline=Measurement("public:time_cached_list_pages", ("stock-cached", kind)),
        )
        rows += [uncached, cached]
    search = Comparison(
        work="search",
        ours=Measurement("public:time_search"),
        against="`icontains`",
        baseline=Measurement("public:time_stock_search"),
        times_as_fast=10,
    )
    return [*rows, search]


def _growth_rows() -> list[Comparison]:
    """Work should cost by its own size, and not by the office's."""
    upload = Measurement("desks:time_upload", (100,))
    upload_by_name = Measurement("desks:time_upload_by_name", (100,))
    everyday_work = {
        "a player's page": Measurement("desks:time_player_pages"),
        "the inbox": Measurement("desks:time_inbox"),
        "upload to preview, 100 players": upload,
        "upload by name alone, 100 players": upload_by_name,
        "approval, 100 players": Measurement("desks:time_approval", (100,)),
    }
    by_office_size = [
        _against_smaller_office(work, measurement, times_as_much=1.5)
        for work, measurement in everyday_work.items()
    ]
    uploads = {"upload to preview": upload, "upload by name alone": upload_by_name}
    by_event_size = [
        Comparison(
            work=f"{work}, {LARGEST_EVENT:,} players",
            ours=replace(measurement, arguments=(LARGEST_EVENT,)),
            against="100 players",
            baseline=measurement,
            times_as_much=12,
        )
        for work, measurement in uploads.items()
    ]
    queries = Comparison(
        work=f"approval, {LARGEST_EVENT:,} players",
        ours=Measurement("desks:count_approval_queries", (LARGEST_EVENT,)),
        against="10 players",
        baseline=Measurement("desks:count_approval_queries", (10,)),
        times_as_much=1,
        unit="queries",
    )
    return [*by_office_size, *by_event_size, queries]


def _archive_rows() -> list[Comparison]:
    """Time, and the memory above an idle process's, should grow no faster than the entries."""
    return [
        Comparison(
            work=f"`import_archive --{step}`, ten towns",
            ours=Measurement(f"archive:time_{step}", (10,)),
            against="one town",
            baseline=Measurement(f"archive:time_{step}", (1,)),
            times_as_much=10,
        )
        for step in ("plan", "apply")
    ]


def _sweep_rows() -> list[Comparison]:
    measurements = {}
    for role, addresses in sweep_items.PAGES.items():
        for address in addresses:
            measurements[f"`{address}`"] = Measurement("sweep:time_page", (role, address))
    for command in sweep_items.COMMANDS:
        measurements[f"`{command.split()[0]}`"] = Measurement("sweep:time_command", (command,))
    measurements["`restore`, into SQLite"] = Measurement("sweep:time_restore")
    measurements["the periodic tasks"] = Measurement("sweep:time_periodic_tasks")
    return [_against_smaller_office(work, each) for work, each in measurements.items()]


def _against_smaller_office(
    work: str, measurement: Measurement, times_as_much: float | None = None
) -> Comparison:
    return Comparison(
        work=work,
        ours=measurement,
        against="an office a tenth the size",
        baseline=replace(measurement, office="tenth"),
        times_as_much=times_as_much,
    )
