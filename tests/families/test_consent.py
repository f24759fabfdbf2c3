"""A guardian's own word on consent."""

import pytest

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from common.findings import Refusal
from players.models import GuardianConsent
from players.register import edit_player, set_consent
from publication.corrections.requests import Merge
from tests.families.conftest import CHILD, declare, link_for, register_child
from tests.office import correct, player, run


def test_consent_shows_the_name_at_once_and_withdrawal_masks_it(link, phone):
    for consent, is_shown in [("no", False), ("yes", True), ("no", False)]:
        declare(phone, link, consent)
        assert (CHILD in phone.get("/players/A/").text) == is_shown


def test_it_is_recorded_once_with_the_name_and_the_wording_shown(link, phone, officer_client):
    for _click in range(2):
        declare(phone, link, "yes")
    declared = GuardianConsent.objects.get()
    assert declared.guardian == "欧阳大山"
    assert declared.wording.startswith("【同意公开】我是该棋手的监护人")
    entry = AuditEntry.objects.get(action="consent")
    assert (entry.via, entry.details["how"]) == ("family", "family")
    assert "欧阳大山" in officer_client.get("/desk/register/players/A/").text


@pytest.mark.parametrize("guardian", ["", "11010519491231002X"])
def test_it_needs_a_name(guardian, link, phone):
    form = {"consent": "yes", "guardian": guardian, "language": "en"}
    assert phone.post(f"{link}consent/", form).status_code == 200
    assert player("A").consent == ""


@pytest.mark.parametrize("through", ["A", "C"])
def test_no_import_or_pasted_list_overturns_a_withdrawal(through, child, phone, tmp_path):
    register_child("C")
    declare(phone, link_for(through), "no")
    correct(Merge(keep="A", drop="C"))
    stale = tmp_path / "players.csv"
    stale.write_text(f"id,name,sex,consent,fide_id\nA,{CHILD},F,yes,8600001\n", "utf-8")
    run("import_players", stale)
    assert (player("A").consent, player("A").fide_id) == ("no", "8600001")
    with pytest.raises(Refusal, match="that stands"):
        set_consent(COMMAND_LINE, ["A"], "yes")
    edit_player(COMMAND_LINE, "A", "a signed form", consent="yes")
    assert player("A").consent == "yes"
