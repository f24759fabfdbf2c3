"""A family's link: what it opens, where its secret never goes, and how it ends."""

import logging
import re

import pytest
from django.core.management import CommandError
from django.db import connection

from operations.backups.archive import office_tables
from publication.corrections.merges import merge_of
from publication.corrections.requests import Merge, Unmerge
from tests.families.conftest import BIRTH, CHILD, declare, link_for, register_child
from tests.office import correct, player, run
from tests.trust.visits import Reply
from website.families import gate, pages


def test_the_link_shows_the_name_that_the_public_page_masks(link, phone):
    page = phone.get(link).text
    assert CHILD in page
    assert "1600" in page
    assert CHILD not in phone.get("/players/A/").text


def test_the_command_replaces_and_revokes(link, phone, settings):
    new = run("family_link", "A").strip()
    assert re.fullmatch("/family/[a-z2-7]{32}/", new)
    assert run("family_link", "A", "--dry-run") == ""
    assert [phone.get(each).status_code for each in (link, new)] == [404, 200]
    run("family_link", "A", "--revoke")
    assert phone.get(new).status_code == 404
    settings.SITE_URL = "https://ratings.example.org"
    assert run("family_link", "A").startswith("https://ratings.example.org/family/")
    with pytest.raises(CommandError, match="Nobody"):
        run("family_link", "Z")


def test_no_table_holds_the_secret(link, phone):
    declare(phone, link, "yes")
    with connection.cursor() as cursor:
        for table in office_tables():
            cursor.execute(f"SELECT * FROM {table}")
            assert link.split("/")[2] not in repr(cursor.fetchall())


def test_every_reply_is_private_and_a_fault_logs_no_secret(link, phone, monkeypatch, caplog):
    def fail(player):
        raise ValueError(f"at /language/en/?next={link}")

    addresses = [f"{link}data.xlsx", link[:-1], f"{link}nothing/", link]
    monkeypatch.setattr(pages, "player_context", fail)
    phone.raise_request_exception = False
    replies = [phone.get(address) for address in addresses]
    assert [reply.status_code for reply in replies] == [200, 301, 404, 500]
    for reply in replies:
        assert reply["Cache-Control"] == "private, no-store"
        assert reply["Referrer-Policy"] == "no-referrer"
        assert "noindex" in reply["X-Robots-Tag"]
    log = "\n".join(map(logging._handlers["stderr"].format, caplog.records))
    assert "Not Found: /family/…" in log
    assert "ValueError: at /language/en/?next=/family/…" in log
    assert link.split("/")[2] not in log


@pytest.mark.parametrize("start", ["/families/", "/family/%20", "/famly/", "/"])
def test_a_mistyped_address_logs_no_secret(start, link, phone, caplog):
    secret = link.split("/")[2]
    for typed in (secret, secret.upper()):
        assert phone.get(f"{start}{typed}/").status_code == 404
    log = "\n".join(map(logging._handlers["stderr"].format, caplog.records))
    assert log.count("Not Found") == 2
    assert secret not in log.lower()


def test_guessing_is_limited_and_does_not_lock_a_school_out(link, phone):
    statuses = [
        phone.get(f"/family/{n}/").status_code for n in range(gate.MISSES_IN_TEN_MINUTES + 1)
    ]
    assert statuses[-2:] == [404, 429]
    assert phone.get(link).status_code == 200


def test_a_family_changes_its_address_even_with_a_double_click(link, phone):
    spare, other_parent = link_for("A"), link_for("A")
    phone.get(other_parent)
    first, second = (phone.post(f"{link}link/renew/", {"nonce": "n"}).url for _click in range(2))
    assert first == second
    statuses = [phone.get(each).status_code for each in (first, other_parent, link, spare)]
    assert statuses == [200, 200, 404, 404]
    assert phone.post(f"{link}link/renew/", {"nonce": "a guess"}).status_code == 404


def test_links_follow_a_merge_and_part_again_when_it_is_undone(link, phone):
    register_child("C", "欧阳晓满")
    dropped = link_for("C")
    correct(Merge(keep="A", drop="C"))
    meanwhile = link_for("A")
    assert all("1600" in phone.get(each).text for each in (link, dropped, meanwhile))
    declare(phone, dropped, "no")
    declare(phone, dropped, "yes")
    assert player("A").consent == "yes"

    correct(Unmerge(merge_of(player("C")).pk))
    assert CHILD in phone.get(link).text
    assert CHILD not in phone.get(dropped).text
    assert phone.get(meanwhile).status_code == 404
    assert (player("A").consent, player("C").consent) == ("", "yes")


def test_revoking_reaches_the_link_of_a_merged_record(link, phone):
    register_child("C")
    dropped = link_for("C")
    correct(Merge(keep="A", drop="C"))
    run("family_link", "A", "--revoke")
    assert phone.get(dropped).status_code == 404


def test_a_named_certificate_has_a_check_address_that_opens_nothing_else(link, phone):
    asked = re.search(r'href="([^"]*/certificate/[^"]*)"', phone.get(link).text)[1]
    check = phone.get(asked).url
    assert phone.get(asked).url == check
    run("family_link", "A", "--revoke")
    page = phone.get(check).text
    assert all(each in page for each in (CHILD, "1600", f"http://testserver{check}"))
    assert link not in page
    assert BIRTH not in page
    assert phone.get(check.replace("check/", "")).status_code == 404
    assert CHILD not in phone.get("/players/A/certificate/chess-amateur/2025-01-01/").text


@pytest.mark.parametrize("address", ["data/", "data.xlsx"])
def test_the_family_gets_what_the_office_holds(address, link, phone):
    declare(phone, link, "no")
    reply = phone.get(link + address)
    held = Reply(reply.status_code, {}, reply.content, []).text
    assert all(each in held for each in (CHILD, BIRTH, "欧阳大山", "1600", "南山"))
