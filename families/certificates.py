"""The check addresses of certificates that bear a name."""

from datetime import date

from families.links import new_code
from families.models import NamedCertificate


def certificate_code(player_id: int, system: str, day: date, revision: int) -> str:
    """Returns the code of a record's certificate for one revision. It is the same each time."""
    certificate, _created = NamedCertificate.objects.get_or_create(
        player_id=player_id,
        system=system,
        date=day,
        revision=revision,
        defaults={"code": new_code()},
    )
    return certificate.code
