"""The office's identity: its name, logo, seal, contact and ICP filing number."""

from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import StoredIdentity


class OfficeIdentity(NamedTuple):
    """The identity without its pictures. Whatever is not set is empty."""

    chinese_name: str = ""
    english_name: str = ""
    contact: str = ""
    icp_number: str = ""
    logo_digest: str = ""
    seal_digest: str = ""

    @property
    def own_name(self) -> str:
        """The name that was set in the reader's language, or else in the other."""
        if get_language() == "en":
            return self.english_name or self.chinese_name
        return self.chinese_name or self.english_name

    @property
    def name(self) -> str:
        return self.own_name or _("Ratings Office")


def read_identity() -> OfficeIdentity:
    stored = StoredIdentity.objects.values(*OfficeIdentity._fields).first()
    return OfficeIdentity(**stored or {})


def read_picture(kind: str) -> bytes:
    """Returns the `logo` or the `seal` as a PNG file, or no bytes if there is none."""
    return bytes(StoredIdentity.objects.values_list(kind, flat=True).first() or b"")
