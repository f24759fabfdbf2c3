import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rating_engine
from rating_engine import RULEBOOKS
from ratings.careers import career_of
from ratings.explanations import explain_outlook, explain_result
from tests.office import approved, issue, open_with, player, ratings_on, report_of
from tests.rating_engine import xiangqi
from tests.rating_engine.office import Office, card


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(RULEBOOKS, "xiangqi", xiangqi.SYSTEMS[0])


def test_one_new_module_registers_it_and_the_engine_loads_no_django(tmp_path):
    engine = shutil.copytree(Path(rating_engine.__file__).parent, tmp_path / "rating_engine")
    shutil.copy(xiangqi.__file__, engine / "rulebooks")
    script = (
        "import sys, rating_engine; print(*rating_engine.RULEBOOKS, *{'django'} & {*sys.modules})"
    )
    printed = subprocess.check_output([sys.executable, "-E", "-c", script], cwd=tmp_path, text=True)
    assert set(printed.split()) == {*RULEBOOKS, "xiangqi"}


def test_it_is_approved_listed_and_shown_with_no_other_change(registered, db, client):
    open_with("xiangqi", "2025-01-01", A=1100, B=1000)
    event = approved(report_of("xiangqi", "2025-02-10", "A-B:0"))
    issue("xiangqi", "2025-04-01")
    assert ratings_on("xiangqi", "2025-04-01") == {"A": 1087, "B": 1013}  # 20 × .64
    for address in ("/lists/xiangqi/", "/players/A/", f"/tournaments/{event.pk}/"):
        assert "Xiangqi" in client.get(address).text
    advice = explain_outlook(career_of(player("A").pk, "xiangqi").outlook)
    assert "ends by 31 Mar 2029" in advice[-1]


def test_its_results_are_explained_in_its_own_words(registered):
    lines = explain_result(
        RULEBOOKS["xiangqi"], Office("xiangqi", 1000).rate(card(1, "W"))[1], {}
    ).lines()
    assert "Rating used: 1000  Everyone starts at 1000.  [rule X1, article 3]" in lines
    assert any("20 × (1 − 0.5) = +10" in line for line in lines)


def test_it_has_a_rules_page_with_an_anchor_for_each_rule_that_it_cites(registered, db, client):
    page = client.get("/rules/xiangqi/").text
    assert all(f'id="{code}"' in page for code in ("X1", "X2", "X3", "G5"))
    assert "K is always 20." in page
    assert "/rules/xiangqi/" in client.get("/rules/").text
