import pytest

from operations.demo.federation import fill_office
from publication.models import Erratum
from publication.schedule import status_of
from publication.verification import verify
from rating_engine import RULEBOOKS
from ratings.storage.lists import find_revision
from tournaments.models import Section


@pytest.mark.django_db
@pytest.mark.parametrize("today", ["2026-01-01", "2028-02-29"])
def test_the_demo_has_every_system_live_and_work_on_the_desks(set_today, today):
    set_today(today)
    officer, *_ = fill_office("a demo password")
    assert officer.check_password("a demo password")
    assert all(status_of(system).live and find_revision(system).active > 30 for system in RULEBOOKS)
    assert Section.objects.filter(state="submitted").count() == 2
    assert all("虚构" in name for name in Section.objects.values_list("name", flat=True))
    assert Erratum.objects.exists()
    assert verify() == []
