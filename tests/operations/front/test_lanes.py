"""The lanes know addresses by their spelling, which must be the one that the office serves."""

import pytest
from django.urls import reverse

from operations.front.lanes import Lane, choose_lane


@pytest.mark.parametrize(
    ("method", "name", "lane"),
    [
        ("GET", "site:calculator", Lane.PUBLIC),
        ("POST", "site:calculator", Lane.DESK),
        ("GET", "account_login", Lane.DESK),
        ("POST", "account_login", Lane.LOG_INS),
        ("POST", "mfa_authenticate", Lane.DESK),
        ("GET", "officer:inbox", Lane.DESK),
        ("POST", "people:account", Lane.CHANGES),
    ],
)
def test_an_address_has_its_lane(method, name, lane):
    assert choose_lane(method, reverse(name)) == lane
