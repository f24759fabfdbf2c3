"""Who is who: linking an event's entrants to the register, in a fixed number of queries.

Only a number or an outside ID, with a name that agrees, makes a link. A name alone gives candidates.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from django.db.models import Q

from common.findings import Text, text
from players import names
from players.merged import kept_ids, kept_records, players_by_id
from players.models import Player, SearchKey
from players.search.index import WHOLE

MOST_CANDIDATES = 8

Key = Literal["number", "fide_id", "fmjd_id"]
Likeness = Literal["id", "name", "pinyin", "sound"]
LIKENESSES: tuple[Likeness, ...] = ("id", "name", "pinyin", "sound")


class PersonDetails(Protocol):
    """What a file says of an entrant."""

    name: str
    id: str | None
    sex: Literal["M", "F"] | None
    birth_date: str | None
    fide_id: str | None
    fmjd_id: str | None
    region: str | None


class Candidate(NamedTuple):
    player: Player
    likeness: Likeness  # `id`: he holds the entrant's number or ID, but that made no link.
    differs: bool  # The file gives another sex, birth or outside ID.


@dataclass(slots=True)
class Match:
    player: Player | None = None  # Set only by a number or an ID.
    by: Key | None = None
    problem: Text | None = None  # Why the number or ID in the file made no link.
    candidates: list[Candidate] = field(default_factory=list)  # The likeliest first.
    more: int = 0  # Candidates beyond those listed.
    unambiguous: bool = (
        False  # The first candidate is the only one who fits; someone must still confirm him.
    )


class _Record(NamedTuple):
    id: int
    name: str
    sex: str
    birth_year: int | None
    birth_date: object
    fide_id: str
    fmjd_id: str
    home__path: str
    merged_into: int | None


class _Ranked(NamedTuple):
    differs: bool
    likeness: int
    other_birth: bool
    other_region: bool
    id: int


def match_entrants(entrants: Sequence[PersonDetails]) -> list[Match]:
    """One match for each entrant, in their order. Players come with their `home`."""
    holders = _holders(entrants)
    matches = [_link(entrant, holders) for entrant in entrants]
    _unlink_doubles(matches)
    linked = {match.player.pk for match in matches if match.player}
    unlinked = [
        (entrant, match)
        for entrant, match in zip(entrants, matches, strict=True)
        if not match.player
    ]
    if unlinked:
        _propose(unlinked, linked)
    return matches


def _claims(entrant: PersonDetails) -> list[tuple[Key, str]]:
    # A TRF's one ID column holds a FIDE ID, an FMJD ID or our own number.
    claims: list[tuple[Key, str | None]] = [
        ("number", entrant.id),
        ("fide_id", entrant.fide_id),
        ("fmjd_id", entrant.fmjd_id),
        ("number", entrant.fide_id),
        ("fmjd_id", entrant.fide_id),
    ]
    return [(key, value) for key, value in claims if value]


def _holders(
    entrants: Sequence[PersonDetails],
) -> dict[tuple[Key, str], list[tuple[Player, Player]]]:
    """For each number or ID, the records that hold it, each with the record that it now leads to."""
    claims = {claim for entrant in entrants for claim in _claims(entrant)}
    keys: set[Key] = {key for key, _value in claims}
    if not keys:
        return {}
    wanted = [
        Q(**{f"{key}__among": [value for each, value in claims if each == key]}) for key in keys
    ]
    players = list(Player.objects.filter(Q(*wanted, _connector=Q.OR)).select_related("home"))
    kept = kept_records(players)
    holders = defaultdict(list)
    for player in players:
        for key in keys:
            holders[key, getattr(player, key)].append((player, kept.get(player.pk, player)))
    return holders


def _link(
    entrant: PersonDetails, holders: dict[tuple[Key, str], list[tuple[Player, Player]]]
) -> Match:
    match = Match()
    for key, value in _claims(entrant):
        held = holders.get((key, value), [])
        agreeing = {
            kept
            for own, kept in held
            if any(names.names_agree(entrant.name, p.name) for p in (own, kept))
        }
        if len(agreeing) == 1 and not match.problem:
            return Match(agreeing.pop(), key)
        # The TRF column's other readings are guesses, so a stranger who holds those digits means nothing.
        if held and (agreeing or value == getattr(entrant, "id" if key == "number" else key)):
            match.candidates += [Candidate(kept, "id", kept not in agreeing) for _own, kept in held]
            match.problem = match.problem or (
                text("More than one record has the ID %(id)s.", id=value)
                if agreeing
                else text("In the register, %(id)s belongs to a player of another name.", id=value)
            )
    if entrant.id and not match.problem:
        match.problem = text("Nobody in the register has the number %(id)s.", id=entrant.id)
    return match


def _unlink_doubles(matches: list[Match]) -> None:
    claimed = Counter(match.player for match in matches)
    for match in matches:
        if match.player and claimed[match.player] > 1:
            match.problem = text(
                "Two entrants lead to the same player, %(id)s.", id=match.player.number
            )
            match.candidates = [Candidate(match.player, "id", False)]
            match.player = match.by = None


def _propose(unlinked: list[tuple[PersonDetails, Match]], linked: set[int]) -> None:
    keys = [
        {WHOLE + each for each in (names.fold(one.name), *names.sounds(one.name))}
        for one, _match in unlinked
    ]
    records = _records_under({key for own in keys for key in own})
    rankings = [
        _rank(
            entrant,
            [record for key in own for record in records.get(key, ()) if record.id not in linked],
        )
        for (entrant, _match), own in zip(unlinked, keys, strict=True)
    ]
    players = players_by_id(each.id for ranking in rankings for each in ranking[:MOST_CANDIDATES])
    clear = [_only_fit(ranking) for ranking in rankings]
    wanted = Counter(each.id for ranking in rankings for each in _fitting(ranking))
    for (_entrant, match), ranking, only in zip(unlinked, rankings, clear, strict=True):
        by_name = [
            Candidate(players[r.id], LIKENESSES[r.likeness], r.differs)
            for r in ranking[:MOST_CANDIDATES]
        ]
        match.unambiguous = only is not None and wanted[only] == 1 and not match.candidates
        ordered = sorted(match.candidates + by_name, key=lambda candidate: candidate.differs)
        match.candidates = [
            each
            for n, each in enumerate(ordered)
            if all(each.player != e.player for e in ordered[:n])
        ]
        match.more = max(len(ranking) - MOST_CANDIDATES, 0)


def _records_under(keys: set[str]) -> dict[str, list[_Record]]:
    """A merged record's name stands for the kept player, with the kept one's facts."""
    columns = [f"player__{column}" for column in _Record._fields]
    rows = [
        (row[0], _Record(*row[1:]))
        for row in SearchKey.objects.filter(key__among=keys).values_list("key", *columns)
    ]
    kept = kept_ids(record.id for _key, record in rows if record.merged_into)
    facts = (
        Player.objects.filter(id__among=kept.values()).values_list(*_Record._fields) if kept else []
    )
    kept_facts = {row[0]: _Record(*row) for row in facts}
    records = defaultdict(list)
    for key, record in rows:
        records[key].append(
            kept_facts[kept[record.id]]._replace(name=record.name) if record.merged_into else record
        )
    return records


def _rank(entrant: PersonDetails, records: list[_Record]) -> list[_Ranked]:
    likenesses = {
        name: LIKENESSES.index(_likeness(entrant.name, name))
        for name in {each.name for each in records}
    }
    ranking = []
    for record in records:
        likeness = likenesses[record.name]
        born = _agree(entrant.birth_date, str(record.birth_date or record.birth_year or ""))
        if born is False and LIKENESSES[likeness] == "sound":
            continue
        facts = (
            (entrant.sex, record.sex),
            (entrant.fide_id, record.fide_id),
            (entrant.fmjd_id, record.fmjd_id),
        )
        differs = born is False or any(given and held and given != held for given, held in facts)
        ranking.append(
            _Ranked(
                differs,
                likeness,
                not born,
                not _agree(entrant.region, record.home__path),
                record.id,
            )
        )
    return sorted({each.id: each for each in sorted(ranking, reverse=True)}.values())


def _likeness(given: str, held: str) -> Likeness:
    if names.same_writing(given, held):
        return "name"
    return "sound" if names.is_chinese(given) == names.is_chinese(held) else "pinyin"


def _agree(given: str | None, held: str) -> bool | None:
    """For births and regions, where one side may know more than the other. None if either knows nothing."""
    return given.startswith(held) or held.startswith(given) if given and held else None


def _fitting(ranking: list[_Ranked]) -> list[_Ranked]:
    return [each for each in ranking if not each.differs and LIKENESSES[each.likeness] != "sound"]


def _only_fit(ranking: list[_Ranked]) -> int | None:
    fitting = _fitting(ranking)
    if len(fitting) != 1:
        return None
    # A same-sounding player with the right birth is a likely typing error, and a rival to a bare name.
    rival = fitting[0].other_birth and any(
        not each.differs and not each.other_birth for each in ranking
    )
    return None if rival else fitting[0].id
