import re
from pathlib import Path

from django.utils import translation

from desks.people.audit_codes import WAIVERS
from desks.people.audit_details import describe_details
from players.storing import EDITABLE_FACTS
from rating_engine import RULEBOOKS
from tournaments.report import Report

ROOT = Path(__file__).parents[2]


def test_every_breach_and_decision_has_words():
    codes = {name for rulebook in RULEBOOKS.values() for name in rulebook.decisions}
    for package in ("rating_engine", "ratings", "tournaments"):
        for source in (ROOT / package).rglob("*.py"):
            codes.update(re.findall(r'\(\s*"breach",\s*"([a-z-]+)"', source.read_text("utf-8")))
    assert len(codes) > 15
    assert codes - WAIVERS.keys() == set()


def test_a_chinese_reader_sees_no_code():
    details = {
        "waived": dict.fromkeys(WAIVERS, "补录"),
        "fields": [field for field in Report.__struct_fields__ if field != "system"],
        "facts": list(EDITABLE_FACTS),
        "grant": {"all_systems": True, "permissions": ["register"], "delegated": ["money"]},
    }
    with translation.override("zh-hans"):
        shown = " ".join(f"{label} {words}" for label, words in describe_details(details))
    assert re.findall("[a-z]{2,}", shown) == []
