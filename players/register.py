"""Actions on the register. Each keeps the search index, the history and the public edition right."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority
from common.findings import Refusal, Text, text
from common.spreadsheets.cells import parse_birth, parse_sex
from players import cells
from players.edition import raise_edition
from players.merged import kept_ids
from players.models import Player
from players.periods import in_order
from players.storing import (
    FACTS,
    Changes,
    apply_facts,
    insert_players,
    lock_register,
    update_players,
)

_PARSERS = {
    "number": cells.parse_number,
    "name": cells.parse_name,
    "sex": parse_sex,
    "birth": parse_birth,
    "title": cells.parse_title,
    "consent": cells.parse_consent,
    "fide_id": cells.parse_outside_id,
    "fmjd_id": cells.parse_outside_id,
}


def _checked(facts: dict[str, Any]) -> dict[str, Any]:
    """Text in its stored spelling. Only a name and a sex may not be blank."""
    checked = dict(facts)
    for fact in facts.keys() & _PARSERS.keys():
        typed = str(facts[fact] or "")
        checked[fact] = (_PARSERS[fact](typed) if typed or fact in ("name", "sex") else "") or ""
    if "registrations" in facts:
        checked["registrations"] = in_order(facts["registrations"])
    return checked


@transaction.atomic
def register_players(actor: Actor, players: Sequence[Player], reason: str = "") -> Sequence[Player]:
    """Stores unsaved records in a fixed number of queries, giving each its `pk` and, if it has none, its `number`.

    Any officer may register a newcomer of any home, since an event brings entrants from elsewhere.
    """
    actor.require_officer(path=actor.authority_path)
    if not players:
        return players
    lock_register()
    for player in players:
        apply_facts(player, _checked({fact: getattr(player, fact) for fact in _PARSERS}))
    _refuse_taken([player.number for player in players if player.number])
    insert_players(players)
    _log(
        actor,
        "register",
        text("Players registered: %(count)s", count=len(players)),
        players,
        reason,
    )
    raise_edition()
    return players


def _refuse_taken(numbers: list[str]) -> None:
    taken = set(Player.objects.filter(number__among=numbers).values_list("number", flat=True))
    for number in numbers:
        if number in taken:
            raise Refusal(text("The number %(id)s is already taken.", id=number))
        taken.add(number)


@transaction.atomic
def edit_player(actor: Actor, number: str, reason: str = "", **facts: Any) -> Changes:
    """Sets any of `storing.FACTS`. Approved events keep the facts that they copied (rules G17)."""
    if unknown := facts.keys() - set(FACTS):
        raise TypeError(unknown)
    lock_register()
    [player] = players_for(actor, [number])
    if player.merged_into:
        raise Refusal(
            text(
                "%(id)s was merged into %(kept)s. Change that record.",
                id=number,
                kept=player.merged_into,
            )
        )
    if "home_id" in facts:
        actor.require_officer(path=Authority.objects.get(pk=facts["home_id"]).path)
    changes = apply_facts(player, _checked(facts))
    if changes:
        update_players(actor, [(player, changes)], reason)
        _log(
            actor,
            "edit-player",
            text("Record %(id)s edited", id=number),
            [player],
            reason,
            facts=list(changes),
        )
        raise_edition()
    return changes


@transaction.atomic
def set_consent(actor: Actor, numbers: Iterable[str], consent: str, reason: str = "") -> int:
    """Returns how many records changed. A merged number stands for the kept record."""
    lock_register()
    players = players_for(actor, numbers)
    if any(player.merged_into_id for player in players):
        kept = Player.objects.filter(id__among=kept_ids(player.pk for player in players).values())
        players = players_for(actor, kept.values_list("number", flat=True))
    facts = _checked({"consent": consent})
    changed = [(player, changes) for player in players if (changes := apply_facts(player, facts))]
    if changed:
        update_players(actor, changed, reason)
        summary = text("Consent recorded for players: %(count)s", count=len(changed))
        _log(actor, "consent", summary, [player for player, _changes in changed], reason, **facts)
        raise_edition()
    return len(changed)


def players_for(actor: Actor, numbers: Iterable[str]) -> list[Player]:
    wanted = set(numbers)
    players = list(Player.objects.filter(number__among=wanted).select_related("home"))
    for path in {player.home.path for player in players} or {actor.authority_path}:
        actor.require_officer(path=path)
    if unknown := wanted - {player.number for player in players}:
        raise Refusal(
            text(
                "Nobody in the register has the number %(id)s.", id=", ".join(sorted(unknown)[:50])
            )
        )
    return players


def _log(
    actor: Actor, action: str, summary: Text, players: Sequence[Player], reason: str, **details: Any
) -> None:
    cells.refuse_identity_card(reason)
    subject, path = "", actor.authority_path
    if len(players) == 1:
        subject, path = (
            f"player:{players[0].number}",
            Authority.objects.get(pk=players[0].home_id).path,
        )
    numbers = [player.number for player in players]
    record(
        actor,
        action,
        summary,
        subject=subject,
        authority_path=path,
        reason=reason,
        players=numbers,
        **details,
    )
