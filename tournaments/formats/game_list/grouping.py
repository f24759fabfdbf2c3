"""Sorts blocks of games into events: rounds are joined, and groups such as U8 kept apart."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from common.findings import Refusal
from tournaments.formats.game_list.sheet.blocks import GameBlock
from tournaments.formats.game_list.sheet.grammar import is_no_opponent, parse_round
from tournaments.formats.game_list.sheet.headers import SIDES
from tournaments.formats.game_list.sheet.printed_names import split_name
from tournaments.validation.contradictions import MAX_TABLES, too_many_tables


class _BlockSummary(NamedTuple):
    block: GameBlock
    players: set[str]
    rounds: set[int]
    games: frozenset[str]  # As printed.


@dataclass
class ListedEvent:
    """The blocks of one event."""

    blocks: list[GameBlock] = field(default_factory=list)
    copies: list[GameBlock] = field(default_factory=list)  # Of rounds that it already had.
    labels: set[str] = field(default_factory=set)
    players: set[str] = field(default_factory=set)
    rounds: set[int] = field(default_factory=set)
    games: set[str] = field(default_factory=set)

    def add(self, summary: _BlockSummary) -> None:
        self.blocks.append(summary.block)
        self.labels.add(summary.block.label)
        self.players |= summary.players
        self.rounds |= summary.rounds
        self.games |= summary.games

    def has_players_of(self, summary: _BlockSummary) -> bool:
        """Returns whether most of the players are the same. A few may be namesakes."""
        shared = len(summary.players & self.players)
        is_same_group = self.blocks[0].group == summary.block.group
        return is_same_group and 2 * shared > min(len(summary.players), len(self.players))


def group_blocks(blocks: list[GameBlock]) -> list[ListedEvent]:
    events: list[ListedEvent] = []
    # In the order of play, so that a round's later pages come before the next round.
    for block in sorted(blocks, key=lambda block: block.round or 0):
        _place(_summarise(block), events)
        if len(events) > MAX_TABLES:
            raise Refusal(too_many_tables())
    return events


def _place(summary: _BlockSummary, events: list[ListedEvent]) -> None:
    """Adds a block to the event whose players go on in it, or else to one with its heading."""
    block = summary.block
    same_players = [event for event in events if event.has_players_of(summary)]
    continued = [event for event in same_players if not summary.rounds & event.rounds]
    same_label = [event for event in continued or events if block.label in event.labels]
    event = next(iter(same_label or continued), None)
    if block.round and same_players and not continued:
        is_exact_copy = len(summary.games) > 1 and summary.games <= (event or same_players[0]).games
        # The same players may start another event, but only from its first round.
        if is_exact_copy or (event is None and block.round > 1):
            (event or same_players[0]).copies.append(block)
            return
    if event is None:
        event = ListedEvent()
        events.append(event)
    event.add(summary)


def rounds_of(block: GameBlock) -> set[int]:
    rounds = set()
    for cell in {block.layout.cell(block.sheet.rows[row], "round") for row in block.rows}:
        with suppress(Refusal):
            rounds.add(parse_round(cell) if cell else block.round)
    return set(filter(None, rounds))


def _summarise(block: GameBlock) -> _BlockSummary:
    players = set()
    games = set()
    for row in block.rows:
        white, black = (split_name(block.player(row, side)).name for side in SIDES)
        players |= {player for player in (white, black) if player and not is_no_opponent(player)}
        games.add(f"{block.round} {white} {black} {block.layout.result(block.sheet.rows[row])}")
    return _BlockSummary(block, players=players, rounds=rounds_of(block), games=frozenset(games))
