"""From the mirrored lines of a TRF or crosstable to a report, with the findings that concern the table as a whole."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from common.findings import Finding, Severity, Text, errors_in, text
from common.spreadsheets.cells import is_blank, narrow
from tournaments.formats.shared.cards import lay_out
from tournaments.formats.shared.facts import Facts, report_of
from tournaments.formats.shared.fields import Parser, parse_cells
from tournaments.formats.shared.mirror import Found, Mirror
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import error, note

MAX_MISSING_NAMED = 5


def read_entrant(
    cells: Mapping[str, str], parsers: Mapping[str, Parser], where: Callable[[str], Text]
) -> tuple[dict, list[Finding]]:
    """`where` names a field's place. Only a fault that would change a figure is an error."""
    cells = {field: cell for field, cell in cells.items() if field == "name" or not is_blank(cell)}
    if not cells.get("birth_date", "").strip("0-/. "):
        cells.pop("birth_date", None)
    if cells.get("title", "").isascii():  # GM and the like are not the association's titles.
        cells.pop("title", None)
    values, faults = parse_cells(cells, parsers)
    findings = []
    for field, fault in faults.items():
        severity: Severity = "error" if field in ("no", "rating", "fmjd", "games") else "note"
        message = (
            fault.message
            if severity == "error"
            else text("%(cause)s It was left out.", cause=fault.message)
        )
        findings.append(Finding(severity, f"unclear-{field}", message, where(field)))
    return {"name": ""} | values, findings


def doubled_points(cell: str) -> int | None:
    """Twice the points that a cell prints: `5.5`, `5,5`, `5½`, or `5x` where the ½ was lost."""
    found = re.fullmatch(r"([0-9]{1,3})?(?:[.,]0+|([.,]50*| ?[½x?=]|(?:^| )1/2))?", narrow(cell))
    return 2 * int(found[1] or 0) + bool(found[2]) if found and (found[1] or found[2]) else None


def rounds_of_slots(facts: Facts, rounds: dict[int, int | None]) -> dict[int, int | None]:
    """The office's own exports say which round each column is, where a round has two games or a game has no round."""
    given = facts["column_rounds"].cell.split() if "column_rounds" in facts else []
    stated = {
        slot: int(each) if re.fullmatch("[0-9]{1,3}", each) else None
        for slot, each in enumerate(given)
    }
    return rounds | stated


def assemble(
    facts: Facts, mirror: Mirror, results: Sequence[Found | Finding], findings: list[Finding]
) -> Reading:
    """`findings` are those of the lines themselves."""
    report, about_event = report_of(facts)
    report.players = sorted(
        (line.entrant for line in mirror.lines if line.entrant), key=lambda player: player.no
    )
    found = sorted(
        (each for each in results if isinstance(each, Found)), key=lambda f: (f.slot, f.game.white)
    )
    not_rated = set(facts["not_rated"].cell.split()) if "not_rated" in facts else set()
    for slot, game in found:
        if f"{slot + 1}/{game.white}" in not_rated:
            game.rated, game.played = False, game.outcome != "none"
        report.games.append(game)
    findings = [
        *_cut_off(mirror, [each for each in results if isinstance(each, Finding)]),
        *findings,
    ]
    if not errors_in(findings):
        findings += [
            *_signs_for_results(report),
            *_wrong_totals(mirror),
            *_settle_rounds(report, mirror),
        ]
        findings += _settle_format(report, mirror)
        _settle_byes(report, mirror)
    return Reading(report, [*about_event, *_briefly(findings)])


def _cut_off(mirror: Mirror, findings: list[Finding]) -> list[Finding]:
    """One mistyped number is named once; a missing player is named by each of his opponents."""
    missing = [finding for finding in findings if finding.code == "missing-opponent"]
    last = max(mirror.numbering, default=0)
    beyond = [
        cell.opponent for line in mirror.lines for cell in line.cells if (cell.opponent or 0) > last
    ]
    if len(missing) < 2 or len(beyond) < 2:
        return findings
    message = text(
        "The file looks cut off: it ends at player %(last)s, but %(count)s results name opponents up to number "
        "%(highest)s. Export it again with every row.",
        last=last,
        count=len(beyond),
        highest=max(filter(None, beyond)),
    )
    others = [finding for finding in findings if finding.code != "missing-opponent"]
    return [error("cut-off", message), *missing[:MAX_MISSING_NAMED], *others]


def _signs_for_results(report: Report) -> Iterator[Finding]:
    decided = Counter(game.played for game in report.games if game.outcome in ("white", "black"))
    if decided[False] > 2 and not decided[True]:
        message = text(
            "Every win is marked as a forfeit. Write the points for played games, and + and - for forfeits."
        )
        yield error("only-forfeits", message)


def _wrong_totals(mirror: Mirror) -> Iterator[Finding]:
    """A round without an opponent may hold a bye's points, which some programs show in the total alone."""
    for line in mirror.lines:
        if line.entrant and line.total is not None and not line.adds_up:
            scores = [cell.score or 0 for cell in line.cells if cell.opponent is not None]
            if (
                not sum(scores)
                <= line.total
                <= sum(scores) + 2 * max(len(mirror.rounds) - len(scores), 0)
            ):
                message = text(
                    "The points total differs from the results, which are what counts. Check them."
                )
                yield note("wrong-total", message, line.where(None))


def _settle_byes(report: Report, mirror: Mirror) -> None:
    """What a player's total has beyond his games, as far as his free rounds can account for it."""
    cards = lay_out(report)
    for line in mirror.lines:
        if line.entrant and line.entrant.byes is None:
            no = line.entrant.no
            total = (
                sum(max(cell.score or 0, 0) for cell in line.cells)
                if line.total is None
                else line.total
            )
            if (
                0
                < (halves := total - cards.total(no))
                <= 2 * (len(mirror.rounds) - len(cards.entries[no]))
            ):
                line.entrant.byes = halves / 2


def _settle_rounds(report: Report, mirror: Mirror) -> Iterator[Finding]:
    last = max((game.round or 0 for game in report.games), default=0)
    if last and report.rounds and report.rounds > last:
        message = text(
            "The event has %(rounds)s rounds, but the results end at round %(last)s. Is this the final file?",
            rounds=report.rounds,
            last=last,
        )
        yield note("unfinished", message)
    if not mirror.rounds and not report.rounds and report.games:
        players = len(report.players)
        last = max(_meetings(report).values()) * (players - 1 + players % 2)
    report.rounds = max(last, report.rounds or 0) or None


def _meetings(report: Report) -> Counter[frozenset[int]]:
    return Counter(frozenset((game.white, game.black)) for game in report.games)


def _settle_format(report: Report, mirror: Mirror) -> Iterator[Finding]:
    """Where the file names no format, its pairings show one."""
    if report.format or not report.games:
        return
    meetings = _meetings(report)
    players = len(frozenset().union(*meetings))
    if players == 2:
        report.format = "match"
    elif not mirror.rounds:
        report.format = "round-robin"
    elif len(meetings) == players * (players - 1) // 2 and len(set(meetings.values())) == 1:
        report.format = "round-robin"
        yield note(
            "unclear-format", text("Everyone met everyone, so the event was read as a round robin.")
        )
    else:
        report.format = "swiss"


def _briefly(findings: list[Finding]) -> Iterator[Finding]:
    """Every error, but each kind of note only once, with a count of the rest."""
    counts = Counter(finding.code for finding in findings if finding.severity == "note")
    for finding in findings:
        if finding.severity != "note":
            yield finding
        elif count := counts.pop(finding.code, 0):
            more = text("%(place)s and %(count)s more", place=finding.where, count=count - 1)
            yield note(finding.code, finding.message, more) if count > 1 else finding
