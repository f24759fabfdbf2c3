"""The privacy notice, which the national office can edit."""

import pytest

PAGE = "/desk/families/privacy/"


def notice(client, language):
    return client.get("/privacy/", headers={"Accept-Language": language}).text


def test_an_edit_shows_at_once_as_text_and_an_empty_box_is_the_default(client, officer_client):
    assert "its last 14 nightly backups" in notice(client, "en")
    officer_client.post(PAGE, {"english": "<b>Ours</b>", "chinese": ""})
    assert "&lt;b&gt;Ours" in notice(client, "en")
    assert "最近 14 份" in notice(client, "zh-hans")
    officer_client.post(PAGE, {"english": "", "chinese": "本办公室"})
    assert "nightly backups" in notice(client, "en")
    assert "最近 14 份" not in notice(client, "zh-hans")


@pytest.mark.parametrize(
    "page", ["/families/number/", "/players/A/query/", "{link}consent/", "{link}requests/"]
)
def test_a_form_links_to_it_and_so_does_the_footer(page, link, phone):
    assert phone.get(page.format(link=link)).text.count('href="/privacy/"') == 2
