"""Every form in the route table, sent twice."""

from copy import deepcopy

import pytest
from django.middleware.csrf import CSRF_SECRET_LENGTH

from accounts.actors import Actor
from tests.office import undone
from tests.trust.routes import ROUTES
from tests.trust.scene import TODAY, set_scene, stage_imports
from tests.trust.visits import Visitor, _tables

COUNTY = "广东/深圳/南山"
TOKEN = "x" * CSRF_SECRET_LENGTH
# These only download, and the audit log must show each download.
DOWNLOADS = "/desk/register/export/"


def what_is_seen(reply):
    cookies = {name: cookie.value for name, cookie in reply.cookies.items()}
    location = reply.get("Location")
    return reply.status_code, reply.content, location, cookies if location else None


def faults_of(visitor, route, is_first_reply_received):
    client = visitor.client
    if "{staged" in route.address:
        visitor.scene |= stage_imports(Actor.of(visitor.user), COUNTY)
    address = route.address.format(**visitor.scene)
    form = {name: str(value).format(**visitor.scene) for name, value in route.form.items()}
    # Each row stands for a page of its own.
    form["csrfmiddlewaretoken"] = f"{ROUTES.index(route)} {is_first_reply_received}"
    client.cookies = deepcopy(visitor.cookies)
    with undone():
        first = client.post(address, form)
        seen = what_is_seen(first)
        after_first = _tables()
        if not is_first_reply_received:
            client.cookies = deepcopy(visitor.cookies)
        second = client.post(address, form)
        if after_first == visitor.tables:
            yield "the first does nothing"
        if _tables() != after_first:
            yield "the second acts"
        if what_is_seen(second) != seen:
            yield f"the second answers {second.status_code}, unlike the first"


@pytest.mark.parametrize("role", ["officer", "arbiter", "visitor"])
def test_every_form_acts_once_and_answers_the_same_twice(
    role, arbiter_actor, officer_actor, set_today, request
):
    set_today(TODAY)
    user = None if role == "visitor" else request.getfixturevalue(role)
    visitor = Visitor(user, set_scene(COUNTY, arbiter_actor, officer_actor))
    visitor.cookies["csrftoken"] = TOKEN
    routes = [
        route
        for route in ROUTES
        if isinstance(route.form, dict)
        and role in (route.writers or route.readers)
        and not route.address.startswith(DOWNLOADS)
    ]
    faults = [
        f"{route.address}: {fault}"
        for route in routes
        for is_first_reply_received in (False, True)
        for fault in faults_of(visitor, route, is_first_reply_received)
    ]
    assert routes
    assert not faults, "\n".join(faults)
