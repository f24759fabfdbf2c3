"""Reads tables with a row for each game, and any list of players and facts beside them."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from common.findings import errors_in
from common.spreadsheets.reading import Sheet
from tournaments.byes import Bye, join_byes, letter_for
from tournaments.formats.crosstable.sections import read_sections
from tournaments.formats.crosstable.tables import find_tables
from tournaments.formats.game_list import checks, leftovers
from tournaments.formats.game_list.games import GameReader, SeatResult
from tournaments.formats.game_list.grouping import ListedEvent, group_blocks
from tournaments.formats.game_list.mapping import mapped_blocks, unknown_game_headers
from tournaments.formats.game_list.other_sheets import OtherSheets, unused_sheets
from tournaments.formats.game_list.sheet.blocks import GameBlock, find_blocks
from tournaments.formats.game_list.spellings import SplitPlayers
from tournaments.formats.shared.assembly import fill_in_format, merge_repeated_notes
from tournaments.formats.shared.facts import EventFact, EventFacts, labelled_facts, parse_facts
from tournaments.report import Reading, Report
from tournaments.validation.contradictions import MAX_ROUNDS


def read_game_lists(
    sheets: list[Sheet], system: str | None, columns: Mapping[int, str] | None = None
) -> list[Reading]:
    """Returns a reading for each event, or none if no sheet has a row for each game.

    `columns` gives each column's role, if the arbiter has mapped them.
    """
    found = blocks_by_sheet(sheets, columns)
    blocks = [block for own in found for block in own]
    if not blocks:
        return []
    without_games = [sheet for sheet, own in zip(sheets, found, strict=True) if not own]
    if any(table.has_games for sheet in without_games for table in find_tables(sheet)):
        # A crosstable shows every game twice, so it is the safer of the two to read.
        readings = read_sections(without_games, system, columns=None)
        for reading in readings:
            reading.findings.append(unused_sheets([block.sheet.name for block in blocks]))
        return readings

    others = OtherSheets(without_games)
    # One list of players makes one event, whatever the headings say.
    events = [ListedEvent(blocks)] if others.player_tables else group_blocks(blocks)
    readings = []
    for position, event in enumerate(events, 1):
        section = (event.blocks[0].label or str(position)) if len(events) > 1 else ""
        reading = _read_event(event, others, system, section)
        reading.findings += filter(None, map(unknown_game_headers, without_games))
        readings.append(reading)
    return readings


def blocks_by_sheet(
    sheets: list[Sheet], columns: Mapping[int, str] | None
) -> list[list[GameBlock]]:
    """Returns each sheet's blocks. A mapping overrules known headers only if none is unknown."""
    found = [find_blocks(sheet) for sheet in sheets]
    if columns:
        indexes = range(len(sheets))
        unknown = [each for each in indexes if unknown_game_headers(sheets[each])]
        for index in unknown or indexes:
            found[index] = mapped_blocks(sheets[index], columns)
    return found


def _read_event(
    event: ListedEvent, others: OtherSheets, system: str | None, section: str
) -> Reading:
    blocks = event.blocks
    facts = _find_facts(blocks, others)
    reading = parse_facts(facts, severity="error" if others.is_template else "note")
    reading.section = section
    report = reading.report
    reading.is_whole = report.level is not None
    listed = others.read_players()
    report.players = listed.report.players

    games = GameReader(report, report.system or system)
    games.read(blocks)
    findings = [*listed.findings, *leftovers.check_copies(event.copies)]
    findings += leftovers.check_layouts(blocks)
    findings += games.findings
    findings += checks.check_once_a_round(games.seat_results)
    if not errors_in(findings):
        findings += checks.check_rounds(games.seat_results)
        findings += checks.check_points(games.seat_results)
        if not others.player_tables:
            findings += SplitPlayers(report.players, games.seat_results).check()
            report.players.sort(key=lambda entrant: entrant.no)
    _fill_in_byes(report, [each for each in games.seat_results if each.opponent is None])
    findings += leftovers.unused_columns(blocks)
    if not others.is_template:
        _fill_in_name(reading, blocks[0])
        _fill_in_days(report, blocks)
        last_round = max((game.round or 0 for game in report.games), default=0)
        if last_round and not errors_in(findings):
            report.rounds = report.rounds or last_round
            findings += fill_in_format(report, has_rounds=True)
    used_titles = f"{report.name} {section}"
    findings += leftovers.unused_lines(blocks, used_titles, has_help=others.is_template)
    reading.findings += merge_repeated_notes(findings)
    return reading


def _find_facts(blocks: list[GameBlock], others: OtherSheets) -> EventFacts:
    """Returns the labelled facts. Of two with one label the first holds, but dates add up."""
    facts: EventFacts = {}
    dates: list[EventFact] = []
    for block in blocks:
        rows = [line.row for line in block.lines]
        facts = labelled_facts(block.sheet, rows) | facts
        # A date under the table is that of its signature.
        above = [row for row in rows if row < max(block.rows, default=block.header_row)]
        dates += filter(None, [labelled_facts(block.sheet, above).get("dates")])
    facts.pop("dates", None)
    if dates:
        facts["dates"] = dates[0]
        last_day = parse_facts({"dates": dates[-1]}).report.end
        if last_day:
            facts.setdefault("end", EventFact(last_day.isoformat(), dates[-1].where))
    return facts | others.facts


def _fill_in_name(reading: Reading, first: GameBlock) -> None:
    """Names the event by its title, followed by what tells it from the file's other events."""
    parts = [reading.report.name] if reading.report.name else first.titles[:1]
    parts.append(first.group)
    if reading.section:
        parts += reading.section.split()
    name = ""
    for part in parts:
        if part not in name:
            name = f"{name} {part}".strip()
    reading.report.name = name or None


def _fill_in_days(report: Report, blocks: list[GameBlock]) -> None:
    """Takes the event's dates from the round headings, if each has one."""
    days = [block.day for block in blocks if block.day]
    if len(days) == len(blocks):
        report.start = report.start or min(days)
        report.end = report.end or max(days)


def _fill_in_byes(report: Report, byes: list[SeatResult]) -> None:
    half_points: Counter[int] = Counter()
    with_round: defaultdict[int, list[Bye]] = defaultdict(list)
    for bye in byes:
        half_points[bye.no] += bye.score or 0
        if bye.score and bye.round and 0 < bye.round <= MAX_ROUNDS:
            with_round[bye.no].append(Bye(bye.round, letter_for(bye.score)))
    for entrant in report.players:
        if entrant.bye_rounds or not half_points[entrant.no]:
            continue
        entrant.byes = entrant.byes or half_points[entrant.no] / 2
        if half_points[entrant.no] <= 2 * entrant.byes:
            entrant.bye_rounds = join_byes(with_round[entrant.no])
