"""Signing off the parts of a local list (rules L5)."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError

from publication.corrections.requests import FixOpening
from publication.models import SignOff
from publication.sign_off import awaiting_sign_off, publicity_of, sign_off
from ratings.storage.lists import find_revision
from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL, correct, day, open_with, run

pytestmark = pytest.mark.django_db
SCHOOL = "广东/深圳/南山/实验小学"


def publicity(system=LOCAL):
    rating_list = find_revision(system).rating_list
    return publicity_of([rating_list])[rating_list]


@pytest.mark.parametrize(
    ("signer", "highest"),
    [(SCHOOL, 800), ("广东/深圳/南山", 1200), ("广东/深圳", 1600), ("广东", 2000)],
)
def test_l5_an_authority_makes_public_its_own_band_and_those_below_it(signer, highest):
    authority_at(SCHOOL)
    open_with(LOCAL, "2025-01-01", A=1000)
    assert not publicity().shows(SCHOOL, 401)
    run("sign_off", "--date", "2025-01-01", "--authority", signer)
    assert publicity().shows(SCHOOL, 401)
    assert publicity().shows(SCHOOL, highest)
    assert not publicity().shows(SCHOOL, highest + 1)
    assert not publicity().shows("浙江", 401)
    assert not publicity().shows("", 401)


def test_l5_a_revision_keeps_its_sign_offs():
    open_with(LOCAL, "2025-01-01", A=1000)
    run("sign_off", "--date", "2025-01-01")
    correct(FixOpening(LOCAL, "A", 1100))
    assert find_revision(LOCAL).number == 2
    assert publicity().is_whole
    assert awaiting_sign_off(LOCAL, authority_at("广东")) == []


def test_an_officer_cannot_sign_for_the_authority_above(county_officer_actor):
    open_with(LOCAL, "2025-01-01", A=1000)
    with pytest.raises(PermissionDenied):
        sign_off(county_officer_actor, LOCAL, day("2025-01-01"), authority_at("广东/深圳"))
    assert sign_off(county_officer_actor, LOCAL, day("2025-01-01"), authority_at(SCHOOL))
    assert len(awaiting_sign_off(LOCAL, authority_at("广东/深圳/南山"))) == 1


def test_other_systems_need_no_sign_off_and_a_missing_list_cannot_have_one():
    open_with(AMATEUR, "2025-02-01", A=1600)
    assert publicity(AMATEUR).is_whole
    with pytest.raises(CommandError, match="no list"):
        run("sign_off", "--date", "2025-01-01")


def test_a_blank_authority_does_not_sign_for_the_whole_country():
    open_with(LOCAL, "2025-01-01", A=1000)
    with pytest.raises(CommandError, match="--authority is blank"):
        run("sign_off", "--date", "2025-01-01", "--authority", "")
    assert not SignOff.objects.exists()
