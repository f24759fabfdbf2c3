"""Every form of the route table, sent with bad values: the errors are on top, the typing stays."""

import re

import pytest

from players.models import Player
from tests.desks.arbiter.browsing import send
from tests.office import player, register
from tests.trust.routes import ROUTES
from tests.trust.scene import TODAY, set_scene
from tests.trust.visits import Visitor

TOO_LONG = "长" * 2100
# These say which page or version a form was made from, or which button was pressed.
NOT_TYPED = {"stamp", "seen", "shown", "breaches", "version", "step", "fee", "report", "game"}
FIELD = re.compile(r'<(?:input|textarea)(?![^>]*type="(?:hidden|password|file)")[^>]* name="(.+?)"')


def summary_links(page):
    summary = re.search(r'class="alert error error-summary".*?</div>', page, re.S)
    return re.findall(r'href="#(.+?)"', summary[0]) if summary else []


def spoilt(route, name):
    return route._replace(form=route.form | {name: TOO_LONG})


def test_every_marked_field_is_linked_from_the_top_and_keeps_its_value(
    arbiter_actor, officer_actor, officer, set_today
):
    set_today(TODAY)
    visitor = Visitor(officer, set_scene("广东/深圳/南山", arbiter_actor, officer_actor))
    faults = []
    refused_pages = set()
    for route in ROUTES:
        if not isinstance(route.form, dict):
            continue
        shown = FIELD.findall(visitor.get(route).text)[:3]
        for name in sorted({*route.form, *shown} - NOT_TYPED)[:6]:
            page = visitor.post(spoilt(route, name)).text
            marked = re.findall(r'class="errorlist" id="(.+?)_error"', page)
            links = summary_links(page)
            if marked:
                refused_pages.add(route.address)
            if not set(marked) <= set(links) or any(f'id="{link}"' not in page for link in links):
                faults.append(f"{route.address} {name}: marks {marked}, links {links}")
            if marked and page.index("error-summary") > page.index("<h1"):
                faults.append(f"{route.address} {name}: the summary is not at the top")
            is_text = re.search(rf'<(textarea|input type="text") name="{name}"', page)
            if marked and is_text and TOO_LONG not in page:
                faults.append(f"{route.address} {name}: the value is lost")
    assert not faults, "\n".join(faults)
    assert len(refused_pages) >= 20


@pytest.mark.parametrize(
    ("address", "form", "field"),
    [
        ("/desk/register/consent/", {"numbers": "FAR", "consent": "yes"}, "numbers"),
        ("/desk/register/consent/", {"numbers": "MOVED", "consent": "yes"}, "numbers"),
        ("/desk/register/add/", {"name": "周南", "sex": "F", "home_id": "四川"}, "home_id"),
        (
            "/desk/people/invite/",
            {"role": "arbiter", "authority": "四川"},
            "authority",
        ),
        ("/desk/people/invite/", {"role": "arbiter", "authority": ""}, "authority"),
        ("/desk/arbiter/announce/?system=chess-local", {"authority": "四川"}, "authority"),
        ("/desk/officer/corrections/merge/?keep=FAR&drop=NEAR", {}, "keep"),
        ("/desk/officer/corrections/merge/?keep=NEAR&drop=FAR", {}, "drop"),
    ],
)
def test_a_number_or_authority_outside_ones_own_is_an_error_on_its_field(
    county_officer, county_officer_client, address, form, field
):
    register("FAR", home="四川")
    register("NEAR", home=county_officer.authority.path)
    register("MOVED", home=county_officer.authority.path)
    Player.objects.filter(number="MOVED").update(merged_into=player("FAR"))
    page = county_officer_client.post(address, form).text
    assert re.search(rf'<a href="#id_{field}">[^<]*(outside your|your own) authority', page)


def test_one_wrong_number_keeps_the_ticks_under_consent(officer_client):
    register("A B C", birth_year=2020)
    page = officer_client.get("/desk/register/consent/")
    page = send(page, having="consent", numbers="NOBODY", ticked=["A", "C"])
    assert re.findall(r'name="ticked" value="(\w)" checked', page.text) == ["A", "C"]
    assert summary_links(page.text) == ["id_numbers"]
