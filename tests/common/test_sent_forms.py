"""What counts as the same form, and what its second sending gets."""

import re
from copy import deepcopy

import pytest
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.test import Client
from django.urls import path

from accounts.models import ApiToken, Authority, Invitation
from accounts.people import reset_login
from common.findings import Refusal, text
from common.http.sent_forms.store import replies_folder
from operations.housekeeping import tidy
from ratings_office.urls import urlpatterns as site_urls
from tests.conftest import PASSWORD

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
TOKENS = "/desk/account/tokens/"
LOGIN = "/accounts/login/"

done = []
obstacles = []


def act(request):
    if request.method == "GET":
        return HttpResponse(f'name="csrfmiddlewaretoken" value="{get_token(request)}"')
    match obstacles.pop() if obstacles else None:
        case "crash":
            raise RuntimeError
        case "refusal":
            raise Refusal(text("Give two different numbers."))
        case "form error":
            return HttpResponse("wrong")
        case "error message":
            messages.error(request, "refused")
            return redirect("/")
        case "half done":
            Authority.objects.filter(path="").update(path="")
            messages.error(request, "saved, but not submitted")
    upload = request.FILES.get("file")
    done.append(upload.read() if upload else request.POST.get("name"))
    return redirect("/")


urlpatterns = [path("act/", act), *site_urls]


@pytest.fixture
def browser():
    done.clear()
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


def form_at(browser, address, **answers):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(address).text)
    return {"csrfmiddlewaretoken": token[1], **answers}


def test_a_changed_form_and_a_fresh_page_are_new_requests(browser):
    form = form_at(browser, "/act/", name="A")
    for name in "AABBA":
        browser.post("/act/", form | {"name": name})
    browser.post("/act/", form_at(browser, "/act/", name="A"))
    assert done == ["A", "B", "A", "A"]


def test_another_file_of_the_same_name_is_a_new_request(browser):
    form = form_at(browser, "/act/")
    for content in (b"one", b"one", b"two"):
        browser.post("/act/", form | {"file": SimpleUploadedFile("a.csv", content)})
    assert done == [b"one", b"two"]


@pytest.mark.parametrize("obstacle", ["crash", "refusal", "form error", "error message"])
def test_a_form_that_failed_can_be_sent_again(browser, obstacle):
    form = form_at(browser, "/act/", name="A")
    obstacles.append(obstacle)
    browser.post("/act/", form)
    assert done == []
    assert [browser.post("/act/", form).status_code for _ in range(2)] == [302, 302]
    assert done == ["A"]


@pytest.mark.django_db(transaction=True)
def test_a_form_that_saved_something_before_its_error_is_not_repeated(browser):
    form = form_at(browser, "/act/", name="A")
    obstacles.append("half done")
    browser.post("/act/", form)
    del browser.cookies["messages"]
    assert browser.post("/act/", form).cookies["messages"].value
    assert done == ["A"]


def test_a_success_is_not_reported_again_once_a_later_form_may_have_undone_it(browser):
    paid = form_at(browser, "/act/", name="paid")
    browser.post("/act/", paid)
    browser.post("/act/", form_at(browser, "/act/", name="unpaid"))
    assert "This form was sent before" in browser.post("/act/", paid).text
    assert done == ["paid", "unpaid"]


@pytest.mark.parametrize("is_first_reply_received", [False, True])
def test_a_log_in_sent_twice_logs_in(browser, officer, is_first_reply_received):
    form = form_at(browser, LOGIN, login="officer", password=PASSWORD)
    cookies = deepcopy(browser.cookies)
    browser.post(LOGIN, form)
    if not is_first_reply_received:
        browser.cookies = cookies
    assert browser.post(LOGIN, form, follow=True).redirect_chain[-1][0] == "/desk/officer/"


def test_a_reloaded_invitation_shows_the_same_working_link(browser, officer):
    browser.force_login(officer)
    address = "/desk/people/invite/"
    form = form_at(
        browser, address, name="N", role="arbiter", authority="广东", systems="chess-local"
    )
    first = browser.post(address, form).text
    browser.post("/act/", form_at(browser, "/act/"))  # In another tab.
    assert browser.post(address, form).text == first
    assert Invitation.objects.count() == 1
    assert Client().get(re.search(r"/desk/join/[^<]+", first)[0]).status_code == 200


def test_a_secret_is_never_on_disk_and_is_shown_only_to_its_session_for_an_hour(
    browser, officer, set_today
):
    set_today("2025-05-10")
    browser.force_login(officer)
    form = form_at(browser, TOKENS, label="program")
    secret = re.search(r'id="secret" type="text" value="(.+?)"', browser.post(TOKENS, form).text)[1]
    assert secret in browser.post(TOKENS, form).text
    assert len(list(replies_folder().iterdir())) == 1
    files = [file for file in settings.HOME.rglob("*") if file.is_file()]
    assert not any(secret.encode() in file.read_bytes() for file in files)

    logged_out = Client()
    logged_out.cookies["csrftoken"] = browser.cookies["csrftoken"].value
    assert logged_out.post(TOKENS, form).status_code == 409
    set_today("2025-05-10", hour=14)
    assert browser.post(TOKENS, form).status_code == 409
    assert ApiToken.objects.count() == 1


def test_replies_are_cleared_away_when_their_sessions_have_ended(browser, settings):
    browser.post("/act/", form_at(browser, "/act/"))
    tidy()
    assert list(replies_folder().iterdir())
    settings.SESSION_COOKIE_AGE = -60
    tidy()
    assert not list(replies_folder().iterdir())


def test_a_form_still_works_when_its_lock_and_reply_cannot_be_written(browser, monkeypatch):
    def full_disk(*_arguments, **_options):
        raise OSError("No space left")

    form = form_at(browser, "/act/", name="A")
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.mkdir", full_disk)
        assert browser.post("/act/", form).status_code == 302
    assert done == ["A"]


def double_click(browser, address, form):
    """Sends the form twice, and drops the first reply's cookies as a browser does."""
    cookies = deepcopy(browser.cookies)
    first = browser.post(address, form)
    browser.cookies = cookies
    second = browser.post(address, form)
    assert second.url == first.url
    return browser.get(second.url, follow=True)


def test_a_password_changed_twice_keeps_its_user_logged_in(browser, officer):
    browser.force_login(officer)
    address = "/accounts/password/change/"
    new = "another long password"
    form = form_at(browser, address, oldpassword=PASSWORD, password1=new, password2=new)
    assert "Password successfully changed" in double_click(browser, address, form).text
    assert browser.get(TOKENS).status_code == 200


def test_a_reset_link_used_twice_reports_its_success(browser, officer_actor, arbiter):
    address = browser.get(reset_login(officer_actor, arbiter)).url
    new = "another long password"
    form = form_at(browser, address, password1=new, password2=new)
    assert double_click(browser, address, form).request["PATH_INFO"].endswith("/key/done/")


def test_logging_out_twice_logs_out(browser, officer):
    browser.force_login(officer)
    assert double_click(browser, "/accounts/logout/", form_at(browser, TOKENS)).status_code == 200
    assert browser.get(TOKENS).url.startswith(LOGIN)
