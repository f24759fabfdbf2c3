"""Builds a report from the games of a TRF or a crosstable, and checks the table as a whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from common.findings import Finding, errors_in, text
from tournaments.formats.shared.byes import fill_in_byes
from tournaments.formats.shared.facts import EventFacts, parse_facts
from tournaments.formats.shared.mirroring import WIN, MatchedGame, ResultTable
from tournaments.formats.shared.scorecards import not_rated_label
from tournaments.report import Reading, Report, ReportGame
from tournaments.validation.contradictions import error, note

MAX_MISSING_OPPONENTS_SHOWN = 5


def stated_rounds(facts: EventFacts) -> dict[int, int | None]:
    """Returns each slot's round from a `Column rounds` line, if the file has one.

    The office's exports have one where a round has two games, or a game has no round.
    """
    if "column_rounds" not in facts:
        return {}
    rounds: dict[int, int | None] = {}
    for slot, word in enumerate(facts["column_rounds"].cell.split()):
        rounds[slot] = int(word) if re.fullmatch("[0-9]{1,3}", word) else None
    return rounds


def assemble_reading(
    facts: EventFacts,
    table: ResultTable,
    results: Sequence[MatchedGame | Finding],
    row_findings: list[Finding],
) -> Reading:
    """Returns the event. `results` is what `match_games` gave for the table."""
    reading = parse_facts(facts)
    report = reading.report
    entrants = [row.entrant for row in table.rows if row.entrant]
    report.players = sorted(entrants, key=lambda entrant: entrant.no)
    matched = [result for result in results if isinstance(result, MatchedGame)]
    report.games = _list_games(matched, facts)

    game_findings = [result for result in results if isinstance(result, Finding)]
    if not any(finding.code == "doubled-number" for finding in row_findings):
        game_findings = _explain_cut_off_file(table, game_findings)
    findings = game_findings + row_findings
    if not errors_in(findings):
        findings += _check_only_forfeits(report)
        findings += _check_totals(table)
        findings += _check_unfinished(report)
        _fill_in_rounds(report, table)
        findings += fill_in_format(report, has_rounds=bool(table.rounds))
        fill_in_byes(report, table)
    reading.findings += merge_repeated_notes(findings)
    return reading


def _list_games(matched: list[MatchedGame], facts: EventFacts) -> list[ReportGame]:
    """Returns the games in order, with those in a `Not rated` line marked."""
    not_rated = set(facts["not_rated"].cell.split()) if "not_rated" in facts else set()
    games = []
    for match in sorted(matched, key=lambda match: (match.slot, match.game.white)):
        game = match.game
        if not_rated_label(match.slot, game.white) in not_rated:
            game.rated = False
            game.played = game.outcome != "none"
        games.append(game)
    return games


def _explain_cut_off_file(table: ResultTable, findings: list[Finding]) -> list[Finding]:
    """Returns the findings, led by their cause if the file seems to lack its last rows.

    A mistyped number is named once, but a missing player is named by every opponent.
    """
    missing = [finding for finding in findings if finding.code == "missing-opponent"]
    last_number = max(table.numbering, default=0)
    opponents = [cell.opponent or 0 for row in table.rows for cell in row.cells]
    past_the_end = [opponent for opponent in opponents if opponent > last_number]
    if len(missing) < 2 or len(past_the_end) < 2:
        return findings
    message = text(
        "The file looks cut off: it ends at player %(last)s, but %(count)s results name "
        "opponents up to number %(highest)s. Export it again with every row.",
        last=last_number,
        count=len(past_the_end),
        highest=max(past_the_end),
    )
    others = [finding for finding in findings if finding.code != "missing-opponent"]
    return [error("cut-off", message), *missing[:MAX_MISSING_OPPONENTS_SHOWN], *others]


def _check_only_forfeits(report: Report) -> Iterator[Finding]:
    wins = [game for game in report.games if game.outcome in ("white", "black")]
    if len(wins) > 2 and not any(game.played for game in wins):
        message = text(
            "Every win is marked as a forfeit. "
            "Write the points for played games, and + and - for forfeits."
        )
        yield error("only-forfeits", message)


def _check_totals(table: ResultTable) -> Iterator[Finding]:
    """Notes each total that the results cannot explain.

    A round without an opponent may hold a bye, whose points some programs show in the total alone.
    """
    for row in table.rows:
        if row.entrant is None or row.total is None or row.adds_up:
            continue
        scores = [cell.score or 0 for cell in row.cells if cell.opponent is not None]
        free_rounds = max(len(table.rounds) - len(scores), 0)
        if not sum(scores) <= row.total <= sum(scores) + WIN * free_rounds:
            message = text(
                "The points total differs from the results, which are what counts. Check them."
            )
            yield note("wrong-total", message, row.where(None))


def _check_unfinished(report: Report) -> Iterator[Finding]:
    last_round = report.last_round
    if last_round and report.rounds and report.rounds > last_round:
        message = text(
            "The event has %(rounds)s rounds, but the results end at round %(last)s. "
            "Is this the final file?",
            rounds=report.rounds,
            last=last_round,
        )
        yield note("unfinished", message)


def _count_meetings(report: Report) -> Counter[frozenset[int]]:
    """Returns the number of games between each pair of players who met."""
    return Counter(frozenset((game.white, game.black)) for game in report.games)


def _fill_in_rounds(report: Report, table: ResultTable) -> None:
    """Sets the number of rounds. A grid shows none, so it gets those of a round robin."""
    rounds = report.last_round
    if not table.rounds and not report.rounds and report.games:
        cycles = max(_count_meetings(report).values())
        players = len(report.players)
        rounds_per_cycle = players if players % 2 else players - 1
        rounds = cycles * rounds_per_cycle
    report.rounds = max(rounds, report.rounds or 0) or None


def fill_in_format(report: Report, has_rounds: bool) -> list[Finding]:
    """Sets the format from the pairings, if the file names none. Returns a note if in doubt."""
    if report.format or not report.games:
        return []
    meetings = _count_meetings(report)
    players = len(frozenset().union(*meetings))
    everyone_met = len(meetings) == players * (players - 1) // 2
    met_equally_often = len(set(meetings.values())) == 1
    if players == 2:
        report.format = "match"
    elif not has_rounds:
        report.format = "round-robin"
    elif everyone_met and met_equally_often:
        report.format = "round-robin"
        message = text("Everyone met everyone, so the event was read as a round robin.")
        return [note("unclear-format", message)]
    else:
        report.format = "swiss"
    return []


def merge_repeated_notes(findings: list[Finding]) -> Iterator[Finding]:
    """Yields every error, but each kind of note only once, with a count of the rest."""
    counts = Counter(finding.code for finding in findings if finding.severity == "note")
    for finding in findings:
        if finding.severity != "note":
            yield finding
            continue
        count = counts.pop(finding.code, 0)
        if count == 1:
            yield finding
        elif count > 1:
            where = text("%(place)s and %(count)s more", place=finding.where, count=count - 1)
            yield note(finding.code, finding.message, where)
