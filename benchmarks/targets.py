"""What is compared with what. A measurement is `module.name`, and after an `@` the office if not the full one."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    against: str
    baseline: str
    faster: float = 0  # The target: at least this many times as fast,
    within: float = 0  # or at most this many times as long.

    def ratio(self, ours: float, baseline: float) -> str:
        if self.within:
            verdict = "met" if ours <= self.within * baseline else "MISSED"
            return f"{ours / baseline:.2f}× as much | ≤ {self.within:g}× {verdict}"
        verdict = (
            f"≥ {self.faster:g}× {'met' if baseline >= self.faster * ours else 'MISSED'}"
            if self.faster
            else "–"
        )
        return f"{baseline / ours:.1f}× as fast | {verdict}"


def _list_pages(kind: str) -> list[Row]:
    page = f"public.{kind}_page"
    return [
        Row(
            f"list page, {kind}, {cached}",
            f"{page}_{cached}",
            "ListView",
            f"{page}_stock",
            faster=target,
        )
        for cached, target in (("cached", 20), ("uncached", 3))
    ]


def _growth(work: str, name: str) -> Row:
    return Row(work, name, "an office a tenth the size", f"{name}@tenth", within=1.5)


ROWS = [
    Row(
        "verify",
        "history.verify_history",
        "fetching its games and rows",
        "history.fetch_history",
        within=3,
    ),
    Row(
        "issuing a list",
        "history.issue_list",
        "bulk_create of its rows",
        "history.bulk_create_list",
        faster=2,
    ),
    Row(
        "correcting a game",
        "history.correct_one_game",
        "verify",
        "history.verify_history",
        faster=10,
    ),
    Row(
        "importing players",
        "register.import_players@empty",
        "import-export",
        "register.stock_import@empty",
        faster=5,
    ),
    Row("a list as xlsx", "public.workbook", "tablib", "public.tablib_workbook", faster=3),
    Row("the same xlsx again", "public.workbook_again", "making it", "public.workbook"),
    *_list_pages("first"),
    *_list_pages("deep"),
    *_list_pages("filtered"),
    Row(
        "a process's first list page",
        "public.first_page_of_a_process",
        "ListView",
        "public.filtered_page_stock",
    ),
    Row("search", "public.search", "icontains", "public.icontains_scan", faster=10),
    _growth("a player's page", "desks.player_page"),
    _growth("the inbox", "desks.inbox"),
    _growth("upload to preview, 100 players", "desks.upload_100"),
    _growth("the same by name alone", "desks.upload_100_by_name"),
    _growth("approval, 100 players", "desks.approval_100"),
    Row(
        "upload to preview, 1,000 players",
        "desks.upload_1000",
        "100 players",
        "desks.upload_100",
        within=12,
    ),
    Row(
        "the same by name alone",
        "desks.upload_1000_by_name",
        "100 players",
        "desks.upload_100_by_name",
        within=12,
    ),
    Row(
        "approval, 1,000 players",
        "desks.approval_1000_queries",
        "10 players",
        "desks.approval_10_queries",
        within=1,
    ),
]
