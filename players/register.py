"""Actions on the register. Each keeps the search index, the history and the edition right."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.actors import Actor
from accounts.audit import record
from accounts.models import Authority, Permission
from common.findings import Refusal, Text, text
from common.spreadsheets.cells import parse_birth, parse_sex
from players.edition import raise_edition
from players.facts import cells
from players.facts.numbers import TakenNumbers
from players.facts.periods import tidy_periods
from players.merged import kept_ids
from players.models import Change, Player
from players.privacy.consent_log import How, log_consent_changes, log_first_consents
from players.privacy.erased import erased_message
from players.privacy.guardians import refusal_stands, refused_by_guardians
from players.storing import (
    EDITABLE_FACTS,
    Changes,
    EditedPlayer,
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
_REQUIRED_FACTS = ("name", "sex")
_MOST_NUMBERS_NAMED = 50


def own_players(actor: Actor) -> QuerySet[Player]:
    """Returns the players of the actor's authority, without merged-away and erased records."""
    return Player.objects.filter(actor.covering("home__path"), merged_into=None, erased_on=None)


def players_to_edit(actor: Actor, numbers: Iterable[str]) -> list[Player]:
    """Returns the players with those numbers. Refuses an unknown number, or another authority's."""
    wanted = set(numbers)
    players = list(Player.objects.filter(number__among=wanted).select_related("home"))
    home_paths = {player.home.path for player in players}
    for path in home_paths or {actor.authority_path}:
        actor.require(Permission.REGISTER, path=path)
    unknown = sorted(wanted - {player.number for player in players})
    if unknown:
        named = ", ".join(unknown[:_MOST_NUMBERS_NAMED])
        raise Refusal(text("Nobody in the register has the number %(id)s.", id=named))
    refuse_erased(players)
    return players


def refuse_erased(players: Iterable[Player]) -> None:
    for player in players:
        if player.erased_on:
            raise Refusal(erased_message(player.number))


@transaction.atomic
def register_players(
    actor: Actor,
    players: Sequence[Player],
    reason: str = "",
    permission: Permission = Permission.REGISTER,
) -> Sequence[Player]:
    """Stores unsaved records in a fixed number of queries.

    Each gets its `pk` and, if it has none, its `number`. A newcomer may be of any home, since an
    event brings entrants from elsewhere. `permission` is that of the work that registers them.
    """
    actor.require(permission, path=actor.authority_path)
    if not players:
        return players
    lock_register()
    for player in players:
        facts = {fact: getattr(player, fact) for fact in _PARSERS}
        apply_facts(player, _clean_facts(facts))
    _refuse_taken_numbers([player.number for player in players if player.number])
    insert_players(players)
    summary = text("Players registered: %(count)s", count=len(players))
    _audit(actor, "register", summary, players=players, reason=reason)
    log_first_consents(actor, players, how="registration", reason=reason)
    raise_edition()
    return players


@transaction.atomic
def edit_player(actor: Actor, number: str, reason: str = "", **facts: Any) -> Changes:
    """Sets any of `EDITABLE_FACTS`. Approved events keep the facts that they copied (G17)."""
    unknown = facts.keys() - set(EDITABLE_FACTS)
    if unknown:
        raise TypeError(unknown)
    lock_register()
    [player] = players_to_edit(actor, [number])
    if player.merged_into:
        raise Refusal(merged_message(player))
    if "home_id" in facts:
        new_home = Authority.objects.get(pk=facts["home_id"])
        actor.require_officer(path=new_home.path)
    changes = apply_facts(player, _clean_facts(facts))
    if changes:
        update_players(actor, [EditedPlayer(player, changes)], reason)
        summary = text("Record %(id)s edited", id=number)
        _audit(actor, "edit-player", summary, players=[player], reason=reason, facts=list(changes))
        log_consent_changes(actor, [EditedPlayer(player, changes)], how="record", reason=reason)
        raise_edition()
    return changes


@transaction.atomic
def set_consent(
    actor: Actor, numbers: Iterable[str], consent: str, reason: str = "", how: How = "consent-page"
) -> int:
    """Records consent, and returns how many records changed.

    A merged number stands for the kept record.
    """
    lock_register()
    players = players_to_edit(actor, numbers)
    if any(player.merged_into_id for player in players):
        kept = kept_ids(player.pk for player in players)
        kept_players = Player.objects.filter(id__among=kept.values())
        players = players_to_edit(actor, kept_players.values_list("number", flat=True))
    cells.refuse_identity_card(reason)
    facts = _clean_facts({"consent": consent})
    if facts["consent"] == Player.Consent.REFUSED:
        # The refusal is now the record's own, so no undoing of a merge may take it back.
        ids = [player.pk for player in players]
        Change.objects.filter(player__among=ids, by_merge=True).update(by_merge=False)
    elif how == "consent-page":
        _refuse_to_overturn_guardians(players)
    edits = []
    for player in players:
        changes = apply_facts(player, facts)
        if changes:
            edits.append(EditedPlayer(player, changes))
    if edits:
        update_players(actor, edits, reason)
        log_consent_changes(actor, edits, how=how, reason=reason)
        raise_edition()
    return len(edits)


def _refuse_to_overturn_guardians(players: Sequence[Player]) -> None:
    refused = refused_by_guardians()
    for player in players:
        if player.consent == Player.Consent.REFUSED and player.pk in refused:
            raise Refusal(refusal_stands(player.number))


def merged_message(player: Player) -> Text:
    """Says why a merged record cannot be edited."""
    return text(
        "%(id)s was merged into %(kept)s. Change that record.", id=player, kept=player.merged_into
    )


def _clean_facts(facts: dict[str, Any]) -> dict[str, Any]:
    """Returns the facts in their stored spelling. Refuses one that cannot be read."""
    cleaned = dict(facts)
    for fact, parse in _PARSERS.items():
        if fact not in facts:
            continue
        typed = str(facts[fact] or "")
        if typed or fact in _REQUIRED_FACTS:
            cleaned[fact] = parse(typed) or ""
        else:
            cleaned[fact] = ""
    if "registrations" in facts:
        cleaned["registrations"] = tidy_periods(facts["registrations"])
    return cleaned


def _refuse_taken_numbers(numbers: list[str]) -> None:
    taken = TakenNumbers(numbers)
    for number in numbers:
        obstacle = taken.claim(number)
        if obstacle:
            raise Refusal(obstacle)


def _audit(
    actor: Actor,
    action: str,
    summary: Text,
    *,
    players: Sequence[Player],
    reason: str,
    **details: Any,
) -> None:
    """Writes to the audit log. An action on a single player is filed under that player."""
    cells.refuse_identity_card(reason)
    if len(players) == 1:
        [player] = players
        subject = f"player:{player.number}"
        path = Authority.objects.get(pk=player.home_id).path
    else:
        subject = ""
        path = actor.authority_path
    record(
        actor,
        action,
        summary,
        subject=subject,
        authority_path=path,
        reason=reason,
        players=[player.number for player in players],
        **details,
    )
