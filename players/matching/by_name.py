"""Ranks the registered players whose names are like an entrant's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from players import names
from players.matching.details import (
    PersonDetails,
    PlayerDetails,
    bare_id,
    conflict,
    one_extends_other,
    read_details,
)
from players.merged import kept_ids
from players.models import Player, SearchKey
from players.search.index import WHOLE_NAME

Likeness = Literal["id", "name", "pinyin", "sound"]
CLOSEST_FIRST: tuple[Likeness, ...] = ("id", "name", "pinyin", "sound")


class NameMatch(NamedTuple):
    """How one registered player compares with an entrant."""

    player_id: int
    likeness: Likeness
    differs: bool  # The file gives another sex, birth or outside ID.
    same_birth: bool
    same_region: bool

    @property
    def fits(self) -> bool:
        return not self.differs and self.likeness != "sound"


def rank_by_name(entrants: Sequence[PersonDetails], left_out: set[int]) -> list[list[NameMatch]]:
    """Returns each entrant's matches, likeliest first, without the players in `left_out`."""
    keys_by_name = {entrant.name: search_keys(entrant.name) for entrant in entrants}
    players_by_key = _players_by_key(set().union(*keys_by_name.values()))
    rankings = []
    for entrant in entrants:
        players = []
        for key in keys_by_name[entrant.name]:
            players += [each for each in players_by_key.get(key, []) if each.id not in left_out]
        rankings.append(_rank(entrant, players))
    return rankings


def only_fit(ranking: list[NameMatch]) -> NameMatch | None:
    """Returns the one player who fits the entrant, if there is one and nobody rivals them."""
    fitting = [match for match in ranking if match.fits]
    if len(fitting) != 1:
        return None
    [fit] = fitting
    # A same-sounding name with the right birth may be a typing error, so it rivals a bare name.
    has_rival = any(match.same_birth and not match.differs for match in ranking)
    return None if has_rival and not fit.same_birth else fit


def search_keys(name: str) -> set[str]:
    """Returns the keys under which the index has every name that is, or sounds like, this one."""
    spellings = set()
    for part in names.split_scripts(name):
        spellings |= {names.fold(part), *names.sounds(part)}
    return {WHOLE_NAME + spelling for spelling in spellings}


def _players_by_key(keys: set[str]) -> dict[str, list[PlayerDetails]]:
    """Returns the players under each key. A merged record gives its name to the kept player."""
    columns = [f"player__{field}" for field in PlayerDetails._fields]
    rows = SearchKey.objects.filter(key__among=keys).values_list("key", *columns)
    found = [(key, PlayerDetails(*values)) for key, *values in rows]
    kept = kept_ids(player.id for _key, player in found if player.merged_into)
    kept_players = {}
    if kept:
        details = read_details(Player.objects.filter(id__among=kept.values()))
        kept_players = {player.id: player for player in details}
    players_by_key = defaultdict(list)
    for key, player in found:
        if player.merged_into:
            kept_player = kept_players[kept[player.id]]
            players_by_key[key].append(kept_player._replace(name=player.name))
        else:
            players_by_key[key].append(player)
    return players_by_key


def _rank(entrant: PersonDetails, players: list[PlayerDetails]) -> list[NameMatch]:
    spellings = {player.name for player in players}
    likenesses = {name: _likeness(entrant.name, name) for name in spellings}
    matches = [_compare(entrant, player, likenesses[player.name]) for player in players]
    # A player may be found under several keys and names. The best match counts.
    best: dict[int, NameMatch] = {}
    for match in sorted(filter(None, matches), key=_likeliest_first):
        best.setdefault(match.player_id, match)
    return list(best.values())


def _likeliest_first(match: NameMatch) -> tuple[int, ...]:
    return (
        match.differs,
        CLOSEST_FIRST.index(match.likeness),
        not match.same_birth,
        not match.same_region,
        match.player_id,
    )


def _likeness(given: str, registered: str) -> Likeness:
    if names.same_spelling(names.split_scripts(given)[0], names.split_scripts(registered)[0]):
        return "name"
    return "sound" if names.is_chinese(given) == names.is_chinese(registered) else "pinyin"


def _compare(entrant: PersonDetails, player: PlayerDetails, likeness: Likeness) -> NameMatch | None:
    """Returns None for a player who only sounds the same, and was born at another time."""
    same_birth = _known_to_agree(entrant.birth_date, player.birth)
    other_birth = bool(entrant.birth_date and player.birth) and not same_birth
    if other_birth and likeness == "sound":
        return None
    differs = (
        other_birth
        or conflict(entrant.sex, player.sex)
        or conflict(bare_id(entrant.fide_id), bare_id(player.fide_id))
        or conflict(bare_id(entrant.fmjd_id), bare_id(player.fmjd_id))
    )
    return NameMatch(
        player_id=player.id,
        likeness=likeness,
        differs=differs,
        same_birth=same_birth,
        same_region=_known_to_agree(entrant.region, player.home__path),
    )


def _known_to_agree(given: str | None, registered: str) -> bool:
    if not given or not registered:
        return False
    return one_extends_other(given, registered)
