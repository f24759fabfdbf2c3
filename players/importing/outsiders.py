"""Counting what an import's findings tell an officer about other authorities' players."""

from typing import Any

from accounts.actors import Actor
from players.importing.namesakes import NamesakeDoubt
from players.models import Player
from players.names import same_spelling
from players.new_player import NewPlayer
from players.privacy.allowance import count_guesses
from players.privacy.disclosure import FoundPlayer, disclose


class OutsiderLookups:
    """Gathers the rows that ask about such a player, to count them all at once."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.guesses: list[str] = []
        self.names_by_number: dict[str, str] = {}

    def add_row(self, player: Player, facts: dict[str, Any]) -> None:
        """Takes a row with the player's number. Its finding says whether the facts are right."""
        self.guesses.append(f"{player.number} {facts}")
        if same_spelling(facts.get("name", ""), player.name):
            self.names_by_number[player.number] = player.name

    def add_doubt(self, newcomer: NewPlayer, doubt: NamesakeDoubt) -> None:
        """Takes a finding that may give the number of a newcomer's namesake."""
        number = doubt.message.values.get("id")
        if number:
            self.names_by_number[str(number)] = newcomer.name

    def count(self) -> None:
        count_guesses(self.actor, self.guesses)
        names = self.names_by_number
        if names and not self.actor.is_national:
            players = Player.objects.filter(number__among=list(names)).select_related("home")
            disclose(self.actor, [FoundPlayer(player, names[player.number]) for player in players])
