"""Keeps an erased player's details out of reports."""

from collections.abc import Iterable

import msgspec

from common.findings import Refusal, Text, text
from players.models import Player
from players.privacy.erased import bare_name
from players.privacy.public import mask
from tournaments.report import Report, ReportEntrant

PERSONAL_FIELDS = ("birth_date", "fide_id", "fmjd_id", "club", "region", "consent")


def bare_entrant(entrant: ReportEntrant, number: str) -> ReportEntrant:
    """Returns the entrant with the number in place of all that identifies them."""
    emptied = dict.fromkeys(PERSONAL_FIELDS)
    register_id = None if entrant.guest else number
    return msgspec.structs.replace(entrant, name=bare_name(number), id=register_id, **emptied)


def why_not_erased_player(entrant: ReportEntrant, number: str) -> Text | None:
    """Says why an entrant cannot stand for the erased player who has that number."""
    name = bare_name(number)
    has_outside_id = entrant.fmjd_id or entrant.fide_id not in (None, number)
    has_details = entrant.birth_date or entrant.club or entrant.consent or has_outside_id
    if entrant.name in (name, mask(name)) and not has_details:
        return None
    return text(
        "Start number %(no)s is %(id)s, whose personal details were erased. Write %(name)s as the "
        "name, and leave out the birth, IDs, school and consent.",
        no=entrant.no,
        id=number,
        name=name,
    )


def erased_players() -> dict[int, str]:
    """Returns the numbers of the erased records, by id."""
    return dict(Player.objects.filter(erased_on__isnull=False).values_list("pk", "number"))


def refuse_erased_details(entrants: Iterable[ReportEntrant]) -> None:
    """Refuses a file from before an erasure, which would bring the details back."""
    numbers = set(erased_players().values())
    for entrant in entrants:
        # A TRF's one ID column may hold the register's number.
        for number in numbers & {entrant.id, entrant.fide_id}:
            obstacle = why_not_erased_player(entrant, number)
            if obstacle:
                raise Refusal(obstacle)


def refuse_file_from_before_erasure(old: Report, new: Report) -> None:
    """Refuses an event's new file that has a strange name where an erased player has gone.

    A file without numbers would otherwise bring the player back as a newcomer.
    """
    old_names = {entrant.name for entrant in old.players}
    new_names = {entrant.name for entrant in new.players}
    if new_names <= old_names:
        return
    missing = old_names - new_names
    new_numbers = {entrant.id for entrant in new.players}
    for number in erased_players().values():
        if bare_name(number) in missing and number not in new_numbers:
            message = text(
                "This event has %(name)s, whose personal details were erased, and the file does "
                "not. Write %(name)s in place of that player's name. If they did not play, "
                "change the entrant on screen.",
                name=bare_name(number),
            )
            raise Refusal(message)
