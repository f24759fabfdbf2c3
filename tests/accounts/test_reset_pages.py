"""The pages at the end of a password reset say what to do next."""

import pytest

pytestmark = pytest.mark.django_db


def test_a_spent_link_is_explained_in_plain_words(client):
    page = client.get("/accounts/password/reset/key/1-spent/").text
    assert "<h1>This link does not work</h1>" in page
    assert 'href="/accounts/password/reset/"' in page


def test_a_new_password_leads_to_the_log_in(client):
    page = client.get("/accounts/password/reset/key/done/").text
    assert 'href="/accounts/login/"' in page.partition("<main")[2].partition("</main>")[0]
