import re
import time

import pytest
from allauth.account import app_settings
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from accounts.actors import COMMAND_LINE
from accounts.login.adapter import LOCK_OUT_MINUTES
from accounts.people import reset_login
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


def log_in(client, login="arbiter", password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def is_logged_in(client):
    return client.get("/desk/account/").status_code == 200


@pytest.mark.parametrize("login", ["arbiter", "Arbiter", "arbiter@example.org"])
def test_a_user_logs_in_by_name_or_address(arbiter, client, login):
    assert log_in(client, login).url == "/desk/"
    assert is_logged_in(client)


def test_the_desk_leads_each_role_to_its_own(client, arbiter_client, officer_client):
    assert client.get("/desk/").url == "/accounts/login/?next=/desk/"
    assert arbiter_client.get("/desk/").url.startswith("/desk/arbiter/")
    assert officer_client.get("/desk/").url.startswith("/desk/officer/")


def test_an_expired_session_sends_htmx_to_the_log_in_page_as_a_whole(client):
    assert client.get("/desk/account/", headers={"HX-Request": "true"})["HX-Redirect"].startswith(
        "/accounts/login/"
    )


def test_five_wrong_passwords_lock_the_account_for_a_while(arbiter, client):
    for _ in range(5):
        log_in(client, password="wrong")
    assert "Too many failed" in log_in(client).text
    assert not is_logged_in(client)


@pytest.mark.parametrize("login", ["Arbiter", "arbiter@example.org"])
def test_a_lock_out_says_how_long_it_lasts_and_a_reset_ends_it(arbiter, client, login):
    for _ in range(5):
        log_in(client, login, "wrong")
    assert f"Wait {LOCK_OUT_MINUTES} minutes" in log_in(client, login).text
    assert f"/{LOCK_OUT_MINUTES * 60}s/key" in app_settings.RATE_LIMITS["login_failed"]
    password = "another long password"
    form_address = client.get(reset_login(COMMAND_LINE, arbiter)).url
    client.post(form_address, {"password1": password, "password2": password})
    log_in(client, login, password)
    assert is_logged_in(client)


def test_with_an_authenticator_the_password_alone_is_not_enough(officer, client):
    log_in(client, "officer")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret

    def code(steps_ahead):
        return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30 + steps_ahead))}

    client.post("/accounts/2fa/totp/activate/", code(0))
    phone = Client()
    assert log_in(phone, "officer").url == "/accounts/2fa/authenticate/"
    phone.post("/accounts/2fa/authenticate/", code(5))
    assert not is_logged_in(phone)
    log_in(phone, "officer")
    phone.post("/accounts/2fa/authenticate/", code(1))
    assert is_logged_in(phone)


def test_a_user_changes_their_password(arbiter_client, client):
    new = "a brand new password"
    arbiter_client.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new}
    )
    assert log_in(client, password=new).status_code == 302


def test_a_reset_is_mailed_to_the_current_address_only(arbiter_client, client, mailoutbox):
    details = {"name": "陈静", "email": "New@example.org", "language": "en"}
    assert "needs your password" in arbiter_client.post("/desk/account/", details).text
    arbiter_client.post("/desk/account/", details | {"password": PASSWORD})
    for address in ("arbiter@example.org", "new@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    (mail,) = mailoutbox
    assert mail.to == ["new@example.org"]
    assert client.get(re.search(r"http://testserver(\S+)", mail.body)[1]).url.endswith(
        "set-password/"
    )


def test_there_is_no_admin_site(officer_client):
    assert officer_client.get("/admin/").status_code == 404


def test_a_school_at_one_address_may_mistype_and_log_in_and_each_account_keeps_its_guard(arbiter):
    for number in range(40):
        assert "Too many" not in log_in(Client(), f"colleague{number}", "wrong").text
        assert log_in(Client()).url == "/desk/"
    for number in range(5):
        log_in(Client(REMOTE_ADDR=f"192.0.2.{number}"), password="wrong")
    assert "Too many failed" in log_in(Client(REMOTE_ADDR="192.0.2.9")).text


def test_one_address_cannot_guess_at_account_after_account(arbiter, client, time_machine):
    time_machine.move_to(time.time(), tick=False)
    for number in range(100):
        assert "Too many" not in log_in(client, f"guess{number}", "wrong").text
    assert "Too many failed" in log_in(client, "guess100", "wrong").text
    assert log_in(Client(REMOTE_ADDR="192.0.2.9")).url == "/desk/"
