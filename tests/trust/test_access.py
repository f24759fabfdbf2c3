"""Every route against every role. `routes.py` is the table."""

from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver, resolve

from accounts.models import User
from tests.trust.routes import COACHES, EVERYONE, ITS_OFFICERS_IN_ANY_SYSTEM, ITS_STAFF, ROUTES
from tests.trust.scene import CHILD, PRIVATE_TO_THE_EVENT, PRIVATE_TO_THE_REGISTER, TODAY, set_scene
from tests.trust.visits import Visitor

COUNTY, CITY = "广东/深圳/南山", "广东/深圳"
NOT_THAT_METHOD = 405
# The only pages on which a coach is shown a pupil's name.
ROSTER_PAGES = ("/desk/coach/", "/desk/families/cards/")
FAMILYS_PAGES = ("/family/{family}/", "/family/check/{check}/")
FRAMES = {"/lists/chess-amateur/2025-04-01/frame/"}


def routes_of(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes_of(each, route) if isinstance(each, URLResolver) else [route]


def test_the_table_lists_every_route():
    stand_ins = defaultdict(lambda: 1, reset="1-key")
    listed = {resolve(urlsplit(route.address.format_map(stand_ins)).path).route for route in ROUTES}
    assert listed == set(routes_of(get_resolver()))


def faults_of(role, route, read, sent):
    writers = route.readers if route.writers is None else route.writers
    for method, reply in {"GET": read, "POST": sent}.items():
        is_wrong = (
            reply.is_refusal != (role not in route.readers) and reply.status != NOT_THAT_METHOD
        )
        may_refuse = (
            method == "POST"
            and role in route.readers
            and (role not in writers or route.form is None)
        )
        if reply.status >= 500 or (is_wrong and not may_refuse):
            yield f"{method} answers {reply.status}"
        if may_be_framed(reply) != (route.address in FRAMES and reply.status == 200):
            yield f"{method} has the wrong rule on framing"
        if reply.headers.get("access-control-allow-origin") != allowed_origin(route):
            yield f"{method} has the wrong rule on other origins"
        if "access-control-allow-credentials" in reply.headers:
            yield f"{method} lets another origin send credentials"
        yield from (
            f"{method} shows “{word}”"
            for word in hidden_from(role, route, reply)
            if word in reply.text
        )
    if read.changes and role not in route.readers:
        yield f"GET changes {read.changes}"
    if bool(sent.changes) != (route.form is not None and role in writers):
        yield f"POST answers {sent.status} and changes {sent.changes or 'nothing'}"


def may_be_framed(reply):
    policy = reply.headers.get("Content-Security-Policy", "")
    return "frame-ancestors 'none'" not in policy or reply.headers.get("X-Frame-Options") != "DENY"


def allowed_origin(route):
    rest = route.address.removeprefix("/api/v1/")
    is_public_api = rest not in (route.address, "", "docs") and not rest.startswith("reports")
    return "*" if is_public_api else None


def hidden_from(role, route, reply):
    """Outsiders see nothing private on any page, and nobody sees it in a refusal."""
    if not reply.is_refusal and route.address.startswith(FAMILYS_PAGES):
        return PRIVATE_TO_THE_EVENT
    if role == "coach" and not reply.is_refusal and route.address.startswith(ROSTER_PAGES):
        return [word for word in PRIVATE_TO_THE_EVENT + PRIVATE_TO_THE_REGISTER if word != CHILD]
    if reply.is_refusal or role not in ITS_STAFF | ITS_OFFICERS_IN_ANY_SYSTEM:
        return PRIVATE_TO_THE_EVENT + PRIVATE_TO_THE_REGISTER
    return [] if role in ITS_STAFF else PRIVATE_TO_THE_EVENT


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_reads_and_changes_only_what_the_table_gives_it(
    role, arbiter_actor, officer_actor, set_today, request
):
    """`county_officer_below` is the county officer, when everything belongs to the city above."""
    set_today(TODAY)
    has_fixture = role not in {"visitor", *COACHES}
    user = request.getfixturevalue(role.removesuffix("_below")) if has_fixture else None
    if role.startswith("county_officer"):  # The table is about scope, so rules G20 must allow it.
        user.delegated = ["approval", "money"]
        user.save()
    scene = set_scene(CITY if role.endswith("_below") else COUNTY, arbiter_actor, officer_actor)
    visitor = Visitor(User.objects.get(username=role) if role in COACHES else user, scene)
    visitor.headers["Origin"] = "http://testserver"
    replies = [(route, visitor.get(route), visitor.post(route)) for route in ROUTES]
    faults = [
        f"{route.address}: {fault}"
        for route, *both in replies
        for fault in faults_of(role, route, *both)
    ]
    assert not faults, "\n".join(faults)
    if role == "officer":  # Or the search for private words could never find one.
        everything = "".join(read.text for _route, read, _sent in replies)
        assert all(word in everything for word in PRIVATE_TO_THE_EVENT + PRIVATE_TO_THE_REGISTER)


def test_no_address_serves_the_upload_folder(
    arbiter_actor, officer_actor, officer_client, set_today
):
    set_today(TODAY)
    stored = f"reports/{set_scene(COUNTY, arbiter_actor, officer_actor)['original']}"
    assert (settings.MEDIA_ROOT / stored).is_file()
    for folder in ("/", "/media/", "/uploads/", "/static/"):
        assert officer_client.get(folder + stored).status_code == 404


def test_a_session_is_no_key_to_the_api_and_a_token_none_to_the_desks(
    arbiter, arbiter_client, client
):
    assert arbiter_client.post("/api/v1/reports", "{}", "application/json").status_code == 401
    assert client.get("/desk/", headers=Visitor(arbiter, {}).headers).url.startswith(
        settings.LOGIN_URL
    )
