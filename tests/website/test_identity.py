"""The office's name, logo, seal, contact and filing number."""

import base64
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html
from PIL import Image, PngImagePlugin

from accounts.actors import COMMAND_LINE
from accounts.identity import OfficeIdentity, read_identity, read_picture
from accounts.mail import MailKind, try_to_mail
from tests.desks.officer.test_fee_ledger import pay, report
from tests.office import AMATEUR, open_with, run, submitted
from tests.website.pages.conftest import events
from tournaments.ledger.recording import reverse_entry

__all__ = ["events"]

PAGE = "/desk/people/identity/"
CERTIFICATE = f"/players/%s/certificate/{AMATEUR}/latest/"
WORDS = {
    "chinese_name": "示例棋类协会",
    "english_name": 'The "A&B" <Chess>, Union',
    "contact": "010-5550 0100",
    "icp_number": "京ICP备12345678号-1",
}
ESCAPED_NAME = "The &quot;A&amp;B&quot; &lt;Chess&gt;, Union"


def png(size=(600, 300), mode="RGB"):
    comment = PngImagePlugin.PngInfo()
    comment.add_text("Comment", "<script>")
    file = BytesIO()
    Image.new(mode, size, "red").save(file, "PNG", pnginfo=comment)
    return file.getvalue()


def upload(content):
    return SimpleUploadedFile("picture.png", content, "image/png")


@pytest.fixture(autouse=True)
def _forget_the_identity(monkeypatch):
    monkeypatch.setattr("website.templatetags.identity._last_read", OfficeIdentity())


@pytest.fixture
def named(officer_client):
    pictures = {"new_logo": upload(png()), "new_seal": upload(png((400, 400)))}
    assert officer_client.post(PAGE, WORDS | pictures).status_code == 302


def stamps_on(reply):
    found = re.findall(r'stamped-seal" src="data:image/png;base64,([^"]+)', reply.text)
    return [base64.b64decode(each) for each in found]


@pytest.mark.parametrize("address", ["/statistics/", "/desk/officer/statistics/"])
def test_a_printed_annual_report_has_the_letterhead(officer_client, named, address):
    page = html.fromstring(officer_client.get(address, follow=True).text)
    [name] = page.xpath("//main//*[@class='print-only']/*[@class='letterhead']/strong/text()")
    assert name == WORDS["english_name"]


def test_an_edit_reaches_cached_pages_as_text_in_each_language(client, officer_client):
    assert "<title>Ratings Office" in client.get("/").text
    assert "beian" not in client.get("/").text
    officer_client.post(PAGE, WORDS)
    for address in ("/", "/accounts/login/", "/nowhere/"):
        page = client.get(address).text
        assert ESCAPED_NAME in page
        assert WORDS["contact"] in page
        assert re.search(f'href="https://beian.miit.gov.cn/"[^>]*>{WORDS["icp_number"]}<', page)
    assert WORDS["chinese_name"] in client.get("/", headers={"Accept-Language": "zh-hans"}).text
    officer_client.post(PAGE, {"chinese_name": WORDS["chinese_name"]})
    assert WORDS["chinese_name"] in client.get("/").text


def test_public_pages_share_one_reading_and_an_error_page_makes_none(client, named):
    client.get("/")
    with CaptureQueriesContext(connection) as queries:
        for address in ("/lists/", "/players/", "/nowhere/"):
            assert ESCAPED_NAME in client.get(address).text
    assert not [query for query in queries if "identity" in query["sql"]]


def test_a_logo_is_redrawn_and_kept_until_it_is_removed(client, officer_client, named):
    [address] = set(re.findall(r"/logo/\w+\.png", client.get("/").text))
    officer_client.post(PAGE, WORDS)
    logo = client.get(address).content
    assert Image.open(BytesIO(logo)).size == (192, 96)
    assert b"script" not in logo
    officer_client.post(PAGE, WORDS | {"remove_logo": "on"})
    assert client.get(address).status_code == 404
    assert "/logo/" not in client.get("/").text
    assert read_picture("seal")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg><script>alert(1)</script></svg>", "not a whole PNG"),
        (lambda: png()[:200], "not a whole PNG"),
        (lambda: png() + bytes(5 * 2**20), "at most 5 MB"),
        (lambda: png((5000, 5000), "1"), "16 megapixels"),
    ],
)
def test_a_bad_picture_is_refused_and_nothing_is_stored(officer_client, make, cause):
    assert cause in officer_client.post(PAGE, WORDS | {"new_seal": upload(make())}).text
    assert read_identity() == OfficeIdentity()


def test_each_certificate_has_its_own_stamp_and_none_the_bare_seal(client, events, named):
    [first] = stamps_on(client.get(CERTIFICATE % "B"))
    [second] = stamps_on(client.get(CERTIFICATE % "A1"))
    assert len({first, second, read_picture("seal")}) == 3
    assert client.get(f"/logo/{read_identity().seal_digest}.png").status_code == 404


def test_mail_comes_from_the_office_and_is_signed(named, mailoutbox):
    assert try_to_mail(MailKind.NOTICE, "a@example.org", "Subject", "Words")
    [mail] = mailoutbox
    assert mail.message()["From"] == r'"The \"A&B\" <Chess>, Union" <ratings@localhost>'
    assert mail.body == f"Words\n\n-- \n{WORDS['english_name']}\n{WORDS['contact']}"


def test_a_receipt_is_sealed_until_it_is_void(officer_client, named):
    open_with(AMATEUR, "2025-01-01", A=1600, B=1600)
    entry = pay(submitted(report(entry_fees=100_000)).section, "100")
    address = reverse("officer:fee_receipt", args=[entry.pk])
    receipt = officer_client.get(address)
    assert WORDS["contact"] in html.fromstring(receipt.text).xpath("string(//article)")
    assert len(stamps_on(receipt)) == 1
    reverse_entry(COMMAND_LINE, entry, "typo")
    assert not stamps_on(officer_client.get(address))


def test_a_backup_holds_the_words_and_the_pictures(transactional_db, named, tmp_path):
    def stored():
        return [read_identity(), read_picture("logo"), read_picture("seal")]

    before = stored()
    run("backup", tmp_path / "office.zip")
    run("flush", "--no-input")
    assert stored() == [OfficeIdentity(), b"", b""]
    run("restore", tmp_path / "office.zip")
    assert stored() == before
