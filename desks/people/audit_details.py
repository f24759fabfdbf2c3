"""Puts what an audit entry recorded into words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import AuditEntry, Permission, User
from accounts.places.regions import display_path
from common.findings import Text
from desks.people.audit_codes import PLAYER_FACTS, WAIVERS
from players.models import Player
from players.privacy.consent_log import WAYS, summarise_consent
from rating_engine import RULEBOOKS
from tournaments.display.facts import FACT_LABELS

NOTHING = "—"
LABELS = {
    "after": gettext_lazy("After"),
    "all_systems": gettext_lazy("All systems"),
    "authority": gettext_lazy("Authority"),
    "before": gettext_lazy("Before"),
    "checksum": gettext_lazy("Checksum"),
    "club": gettext_lazy("School or club"),
    "consent": gettext_lazy("Consent"),
    "consent_before": gettext_lazy("Consent before"),
    "correction": gettext_lazy("Correction"),
    "delegated": gettext_lazy("Delegated"),
    "digest": gettext_lazy("Checksum"),
    "entrants": gettext_lazy("Entrants"),
    "facts": gettext_lazy("Fields changed"),
    "fields": gettext_lazy("Fields changed"),
    "file": gettext_lazy("Checksum"),
    "files": gettext_lazy("Checksum"),
    "games": gettext_lazy("Games"),
    "grant": gettext_lazy("Permissions"),
    "how": gettext_lazy("How"),
    "id_prefix": gettext_lazy("Prefix for numbers"),
    "options": gettext_lazy("Options"),
    "outcome": gettext_lazy("Outcome"),
    "own_report": gettext_lazy("The officer's own report"),
    "payment": gettext_lazy("Payment"),
    "permissions": gettext_lazy("Permissions"),
    "players": gettext_lazy("Players"),
    "rename": gettext_lazy("Renaming allowed"),
    "revisions": gettext_lazy("Lists revised"),
    "role": gettext_lazy("Role"),
    "system": gettext_lazy("Rating system"),
    "systems": gettext_lazy("Rating systems"),
    "waived": gettext_lazy("Breaches waived"),
}


class AuditDetail(NamedTuple):
    label: str
    words: str


def heading_of(entry: AuditEntry) -> Text:
    """Returns the entry's summary. Older entries called every change of consent "recorded"."""
    if entry.action == "consent" and "how" not in entry.details:
        return summarise_consent(entry.details["players"], "", entry.details["consent"])
    return entry.summary_text


def describe_details(details: Mapping[str, Any], search: str = "") -> list[AuditDetail]:
    """Describes each detail. Players who were searched for lead their list, which may be cut."""
    sought = {word.removeprefix("player:") for word in search.split()}
    described = []
    for key, value in details.items():
        if key == "players" and isinstance(value, list):
            value = sorted(value, key=lambda number: number not in sought)
        described.append(AuditDetail(_label(key), _in_words(key, value)))
    return described


def _label(key: str) -> str:
    return str(LABELS.get(key, key.replace("_", " ")))


def _in_words(key: str, value: Any) -> str:
    match value:
        case bool():
            return _("Yes") if value else _("No")
        case dict() if key == "waived":
            parts = [f"{WAIVERS.get(code, code)}: {reason}" for code, reason in value.items()]
            return "; ".join(parts) or NOTHING
        case dict():
            parts = [f"{_label(name)}: {_in_words(name, part)}" for name, part in value.items()]
            return "; ".join(parts) or NOTHING
        case list():
            return ", ".join(_in_words(key, part) for part in value) or NOTHING
        case str():
            return str(_code_in_words(key, value)) or NOTHING
    return NOTHING if value is None else str(value)


def _code_in_words(key: str, code: Any) -> object:
    match key:
        case "consent" | "consent_before":
            return Player.Consent(code).label
        case "how":
            return WAYS.get(code, code)
        case "role":
            return dict(User.Role.choices).get(code, code)
        case "authority":
            return display_path(code)
        case "systems" if code in RULEBOOKS:
            return _(RULEBOOKS[code].title)
        case "permissions" | "delegated":
            return dict(Permission.choices).get(code, code)
        case "facts":
            return PLAYER_FACTS.get(code) or _label(code)
        case "fields":
            return FACT_LABELS.get(code) or _label(code)
    return code
