"""Granting permissions, systems and delegations, and ending an account's access."""

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from accounts import people
from accounts.actors import Actor
from accounts.invitations import invite
from accounts.people import Grant
from accounts.tokens import actor_for_token, create_token
from rating_engine import RULEBOOKS
from tests.conftest import PASSWORD, client_of, make_user

pytestmark = pytest.mark.django_db


def change(actor, user, **changes):
    people.change_grant(actor, user, Grant.of(user)._replace(**changes))


def test_reactivating_revives_nothing(officer_actor, county_officer):
    reset_link = people.reset_login(officer_actor, county_officer)
    assert "token_fail" not in Client().get(reset_link, follow=True).context
    people.deactivate(officer_actor, county_officer)
    people.reactivate(officer_actor, county_officer)
    assert Client().get(reset_link, follow=True).context["token_fail"]

    county_officer.set_password(PASSWORD)
    county_officer.save()
    actor = Actor.of(county_officer)
    session = client_of(county_officer)
    token = create_token(actor, "pairing program")
    invitation = invite(actor, "陈静", "", Grant.of(county_officer))
    people.reactivate(officer_actor, county_officer)  # Already active, so nothing ends.
    assert session.get("/desk/account/").status_code == 200
    assert actor_for_token(token)
    assert Client().get(invitation).status_code == 200

    people.deactivate(officer_actor, county_officer)
    people.reactivate(officer_actor, county_officer)
    assert session.get("/desk/account/").status_code == 302
    assert actor_for_token(token) is None
    assert Client().get(invitation).status_code == 404
    assert client_of(county_officer).get("/desk/account/").status_code == 200


def test_all_systems_includes_one_that_is_added_later(officer, officer_client, monkeypatch):
    arbiter = make_user("named", "arbiter", systems=list(RULEBOOKS))
    monkeypatch.setitem(RULEBOOKS, "xiangqi", RULEBOOKS["chess-local"])
    assert not Actor.of(arbiter).works_in("xiangqi")
    officer_client.post(f"/desk/people/{arbiter.pk}/", {"role": "arbiter", "systems": "xiangqi"})
    arbiter.refresh_from_db()
    assert Actor.of(arbiter).systems == {"xiangqi"}
    officer_client.post(f"/desk/people/{arbiter.pk}/", {"role": "arbiter", "all_systems": "on"})
    arbiter.refresh_from_db()
    assert Actor.of(arbiter).systems is None


def test_an_officer_grants_only_what_they_hold(officer_actor, county_officer):
    province = make_user("province", "officer", "广东", systems=list(RULEBOOKS))
    change(officer_actor, province, permissions=["register"])
    held = Grant.of(province)
    assert invite(Actor.of(province), "陈静", "", held)
    for more in ({"all_systems": True}, {"permissions": ["approval"]}):
        with pytest.raises(PermissionDenied):
            invite(Actor.of(province), "陈静", "", held._replace(**more))


def test_a_delegate_cannot_pass_it_on_and_only_the_national_office_manages_one(
    officer_actor, county_officer
):
    province = make_user("province", "officer", "广东")
    change(officer_actor, province, delegated=["approval"])
    with pytest.raises(PermissionDenied):
        change(Actor.of(province), county_officer, delegated=["approval"])
    change(officer_actor, county_officer, delegated=["approval"])
    with pytest.raises(PermissionDenied):
        people.reset_login(Actor.of(province), county_officer)
