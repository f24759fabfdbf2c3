"""The pairing programs that the office accepts (rules G19)."""

from collections.abc import Iterable

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Permission
from common.findings import text
from ratings.models import PairingProgram
from ratings.systems import lock_system

LONGEST_NAME = 100


def accepted_programs(system: str) -> tuple[str, ...]:
    programs = PairingProgram.objects.filter(system=system).order_by("name")
    return tuple(programs.values_list("name", flat=True))


@transaction.atomic
def set_accepted_programs(actor: Actor, system: str, names: Iterable[str]) -> None:
    """Replaces a system's accepted programs. A name without a letter or digit is left out."""
    actor.require(Permission.APPROVAL, system)
    lock_system(system)
    accepted = sorted(
        {name.strip()[:LONGEST_NAME] for name in names if any(map(str.isalnum, name))}
    )
    PairingProgram.objects.filter(system=system).delete()
    PairingProgram.objects.bulk_create(
        PairingProgram(system=system, name=name) for name in accepted
    )
    listed = ", ".join(accepted) or "—"
    summary = text("Set the accepted pairing programs: %(names)s.", names=listed)
    audit.record(actor, "set-programs", summary, subject=f"system:{system}", system=system)
