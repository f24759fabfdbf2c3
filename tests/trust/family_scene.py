"""The links, certificate, mail and request of the scene's families."""

from accounts.actors import COMMAND_LINE
from families.access import open_link
from families.certificates import certificate_code
from families.links import add_link
from families.models import FamilyRequest, Subscription
from families.requests import send_visitors_request
from tests.conftest import authority_at
from tests.office import AMATEUR, day


def add_families(place, child_name, awkward):
    """`family` is the masked child's link, and `other_family` that of an opponent."""
    secret, other_secret = (add_link(COMMAND_LINE, number).secret for number in ("010", "09"))
    link, child = open_link(secret)
    open_link(other_secret)
    Subscription.objects.create(link=link, email="family@example.org", topics=[], code="mail")
    # An officer reads what the visitor typed. Misspelt, it cannot be taken for the register's name.
    misspelt = child_name.replace("小", "晓")
    described = {"name": misspelt, "number": "010", "sex": "M", "birth": "2016", "message": awkward}
    send_visitors_request("link", authority_at(place), guardian=awkward, **described)
    return {
        "family": secret,
        "other_family": other_secret,
        "check": certificate_code(child.pk, AMATEUR, day("2025-01-01"), 1),
        "family_request": FamilyRequest.objects.get().pk,
    }
