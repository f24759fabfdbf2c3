import re

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.test import Client

from accounts.actors import Actor
from accounts.invitations import first_officer_path, invite
from accounts.models import ApiToken, Invitation, User
from accounts.people import Grant, change_grant, deactivate, reset_login
from accounts.tokens import actor_for_token, create_token
from rating_engine import RULEBOOKS
from tests.conftest import PASSWORD, authority_at

pytestmark = pytest.mark.django_db

NEWCOMER = {"name": "陈静", "username": "chenjing", "password": PASSWORD, "repeated": PASSWORD}


def grant(role="arbiter", path="广东", systems=("draughts-64",)):
    return Grant(role, authority_at(path), list(systems))


def link_in(page):
    return re.search(r"http://testserver(/\S+/)<", page.text)[1]


def test_the_first_link_makes_a_national_officer_and_works_once(client):
    path = first_officer_path()
    assert client.post(path, NEWCOMER).url == "/desk/"
    user = User.objects.get()
    assert (user.role, user.authority.path, user.systems) == ("officer", "", list(RULEBOOKS))
    assert Client().post(path, NEWCOMER | {"username": "second"}).status_code == 404
    assert first_officer_path() is None


def test_a_stranger_cannot_claim_a_new_office(client):
    page = client.get("/desk/", follow=True)
    assert "printed in its console" in page.text
    assert first_officer_path() not in page.text
    assert client.post("/desk/join/guess/", NEWCOMER).status_code == 404
    assert client.get("/accounts/signup/").status_code == 404
    assert not User.objects.exists()


def test_an_invitation_gives_what_was_granted_once_without_a_mail_server(
    officer_client, client, mailoutbox
):
    asked = {
        "name": "陈静",
        "email": "c@example.org",
        "role": "arbiter",
        "authority": "浙江省",
        "systems": "chess-local",
    }
    path = link_in(officer_client.post("/desk/people/invite/", asked))
    assert path.split("/")[-2] not in str(Invitation.objects.values().get())
    client.post(path, NEWCOMER | {"role": "officer"})
    assert Grant.of(User.objects.get(username="chenjing")) == grant(
        "arbiter", "浙江", ["chess-local"]
    )
    assert client.get("/desk/account/").status_code == 200
    assert Client().get(path).status_code == 404
    assert not mailoutbox


def test_an_invitation_is_mailed_when_there_is_a_mail_server(officer_client, settings, mailoutbox):
    settings.HAS_MAIL_SERVER = True
    asked = {"name": "陈静", "email": "c@example.org", "role": "arbiter", "systems": "chess-local"}
    assert link_in(officer_client.post("/desk/people/invite/", asked)) in mailoutbox[0].body


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"username": "OFFICER"}, "is taken"),
        ({"email": "Officer@example.org"}, "already has"),
        ({"password": "short", "repeated": "short"}, "too short"),
        ({"repeated": "another long password"}, "differ"),
    ],
)
def test_a_refused_newcomer_is_told_why_and_keeps_the_link(officer_actor, client, change, message):
    path = invite(officer_actor, "陈静", "", grant())
    assert message in client.post(path, NEWCOMER | change).text
    assert client.post(path, NEWCOMER).status_code == 302


def test_an_invitation_ends_after_a_week_or_when_cancelled(
    officer_actor, officer_client, client, set_today
):
    cancelled, old = (invite(officer_actor, name, "", grant()) for name in "AB")
    officer_client.post(f"/desk/people/invitations/{Invitation.objects.get(name='A').pk}/cancel/")
    assert [client.get(path).status_code for path in (cancelled, old)] == [404, 200]
    set_today(Invitation.objects.get().expires_at.date().replace(year=2100, day=1))
    assert client.get(old).status_code == 404


def test_an_invitation_ends_with_its_senders_account(officer_actor, other_province_officer, client):
    path = invite(Actor.of(other_province_officer), "陈静", "", grant(path="浙江"))
    deactivate(officer_actor, other_province_officer)
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("member", "asked"),
    [
        ("arbiter", {}),
        ("county_officer", {"path": "广东/深圳"}),
        ("other_province_officer", {}),
        ("other_system_officer", {"systems": ["draughts-64", "chess-local"]}),
    ],
)
def test_nobody_grants_more_than_they_hold(request, other_arbiter, member, asked):
    actor = request.getfixturevalue(f"{member}_actor")
    with pytest.raises(PermissionDenied):
        invite(actor, "陈静", "", grant(**asked))
    with pytest.raises(PermissionDenied):
        change_grant(actor, other_arbiter, grant(**asked))


def test_nobody_touches_a_wider_account_or_their_own(
    officer, officer_actor, other_system_officer_actor
):
    for actor in (other_system_officer_actor, officer_actor):
        for action in (deactivate, reset_login):
            with pytest.raises(PermissionDenied):
                action(actor, officer)


def test_an_officer_changes_a_persons_role_authority_and_systems(officer_client, arbiter):
    assert f"/desk/people/{arbiter.pk}/" in officer_client.get("/desk/people/", {"q": "广东"}).text
    officer_client.post(
        f"/desk/people/{arbiter.pk}/",
        {"role": "officer", "authority": "浙江", "systems": "chess-local"},
    )
    arbiter.refresh_from_db()
    assert Grant.of(arbiter) == grant("officer", "浙江", ["chess-local"])


def test_deactivation_ends_sessions_and_tokens_for_good(officer_client, arbiter, arbiter_client):
    secret = create_token(Actor.of(arbiter), "pairing program")
    officer_client.post(f"/desk/people/{arbiter.pk}/active/", {"active": "no"})
    assert arbiter_client.get("/desk/account/").status_code == 302
    assert actor_for_token(secret) is None
    officer_client.post(f"/desk/people/{arbiter.pk}/active/", {"active": "yes"})
    assert actor_for_token(secret) is None
    new_secret = create_token(Actor.of(arbiter), "pairing program")
    assert actor_for_token(new_secret) == Actor.of(arbiter, via="api")


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(
    arbiter_client, other_arbiter_client
):
    page = arbiter_client.post("/desk/account/tokens/", {"label": "pairing program"})
    secret = re.search(r'id="secret" type="text" value="(.+?)"', page.text)[1]
    assert (
        secret
        not in str(ApiToken.objects.values().get())
        + arbiter_client.get("/desk/account/tokens/").text
    )
    revoke = f"/desk/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert other_arbiter_client.post(revoke).status_code == 403
    assert actor_for_token(secret).user.username == "arbiter"
    arbiter_client.post(revoke)
    assert actor_for_token(secret) is None


def test_a_reset_ends_the_old_log_in_and_its_link_sets_a_new_password(
    arbiter, arbiter_client, client, capsys
):
    secret = create_token(Actor.of(arbiter), "pairing program")
    call_command("reset_login", "arbiter")
    path = capsys.readouterr().out.strip()
    assert arbiter_client.get("/desk/account/").status_code == 302
    assert actor_for_token(secret) is None
    client.post(
        client.get(path).url,
        {"password1": "a brand new password", "password2": "a brand new password"},
    )
    assert client.login(username="arbiter", password="a brand new password")
    # The page that says the link is used, where a good one redirects.
    assert Client().get(path).status_code == 200


def test_the_command_line_can_invite_an_officer(client, capsys):
    call_command(
        "invite", "陈静", "--role", "officer", "--authority", "广东省", "--system", "draughts-64"
    )
    client.post(capsys.readouterr().out.strip(), NEWCOMER)
    assert Grant.of(User.objects.get()) == grant("officer")._replace(
        permissions=("register", "approval", "money")
    )
