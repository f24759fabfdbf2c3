"""A list's copies, its frame, and reading the API from another site."""

import re
from html import unescape

import pytest
from lxml import html

from accounts.actors import COMMAND_LINE
from players.register import set_consent
from tests.office import AMATEUR, LOCAL
from tests.website.pages.federation import CHILD

SHARE = f"/lists/{AMATEUR}/latest/share/"
FRAME = f"/lists/{AMATEUR}/latest/frame/"
WARNING = "cannot be masked later"
ELSEWHERE = {"Origin": "https://club.example"}


def rows_of(reply):
    return [[cell.text for cell in row] for row in html.fromstring(reply.text).xpath("//tbody/tr")]


@pytest.mark.parametrize("page", ["share", "frame"])
@pytest.mark.parametrize("system", [AMATEUR, LOCAL])
def test_the_rows_are_the_first_of_the_filtered_list(client, events, page, system):
    for filters in ({}, {"sex": "F"}, {"region": "广东"}):
        listed = client.get(f"/api/v1/lists/{system}/latest", filters | {"view": "ranking"})
        expected = [
            [item["name"], item["id"], str(item["rating"])] for item in listed.json()["items"]
        ]
        shown = rows_of(client.get(f"/lists/{system}/latest/{page}/", filters | {"top": 2}))
        assert [[name, number, rating] for _, name, number, _, rating, _ in shown] == expected[:2]
        assert shown or filters


def test_masking_holds_and_the_page_warns_only_of_a_named_child(events, read):
    for page in (SHARE, FRAME):
        assert "欧**" in read(page)
        assert CHILD["name"] not in read(page)
    assert WARNING not in read(SHARE)
    set_consent(COMMAND_LINE, ["K7"], "yes")
    assert CHILD["name"] in read(FRAME)
    assert WARNING in read(SHARE)
    assert WARNING not in read(SHARE, sex="M")
    set_consent(COMMAND_LINE, ["K7"], "no")
    assert CHILD["name"] not in read(FRAME)


@pytest.mark.parametrize("top", ["0", "-1", "501", "ten", "1e2"])
def test_a_bad_number_of_rows_is_refused(client, events, top):
    reply = client.get(SHARE, {"top": top})
    assert reply.status_code == 400
    assert "from 1 to 500" in reply.text


def test_the_copied_code_frames_the_same_rows_in_the_same_language(client, events):
    page = client.get(SHARE, {"sex": "M", "top": 2}, headers={"Accept-Language": "zh-hans"})
    codes = html.fromstring(page.text).xpath("//textarea/text()")
    assert len(codes) == 2
    for code in codes:
        assert rows_of(client.get(html.fromstring(code).get("src"))) == rows_of(page)


def test_a_frame_has_no_cookie_form_or_script(officer_client, events):
    for _drawn_and_cached in range(2):
        reply = officer_client.get(FRAME)
        assert "X-Frame-Options" not in reply
        assert reply["Content-Security-Policy"].endswith("frame-ancestors *")
        assert not reply.cookies
        assert not re.search("<(form|script|input|button)", reply.text)


def test_a_list_links_to_its_copies_with_its_filters(client, events):
    page = unescape(client.get(f"/lists/{AMATEUR}/", {"sex": "F"}).text)
    assert "/share/?sex=F&view=ranking" in page


def test_another_site_may_read_the_public_api_but_not_submit(client, events):
    reply = client.get(f"/api/v1/lists/{AMATEUR}/latest", headers=ELSEWHERE)
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in reply
    asking = ELSEWHERE | {"Access-Control-Request-Method": "POST"}
    assert "Access-Control-Allow-Origin" not in client.options("/api/v1/reports", headers=asking)
