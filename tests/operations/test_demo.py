from collections import Counter

import pytest
from django.utils import timezone

from accounts.actors import Actor
from operations.demo.federation import fill_office
from players.clubs.history import latest_clubs
from players.models import Club, Player
from publication.filings import FIRST_RATINGS, FMJD, filings_for
from publication.models import Erratum
from publication.schedule import status_of
from publication.verification import verify
from rating_engine import RULEBOOKS
from ratings.models import Approval
from ratings.storage.lists import find_revision
from tournaments.models import Section


@pytest.mark.django_db
@pytest.mark.parametrize("today", ["2026-01-01", "2028-02-29"])
def test_the_demo_has_every_system_live_and_work_on_the_desks(set_today, today):
    set_today(today)
    officer, *_ = fill_office("a demo password")
    assert officer.check_password("a demo password")
    assert all(status_of(system).live and find_revision(system).active > 30 for system in RULEBOOKS)
    waiting = Counter(Section.objects.filter(state="submitted").values_list("tournament"))
    assert sorted(waiting.values()) == [1, 4]
    children = Player.objects.filter(birth_year__gt=int(today[:4]) - 18)
    assert children.count() > 0.8 * Player.objects.count()
    assert len(latest_clubs(children.values_list("pk", flat=True))) == children.count()
    assert all("示例" in name for name in Club.objects.values_list("name", flat=True))
    assert all("虚构" in name for name in Section.objects.values_list("name", flat=True))
    assert Erratum.objects.exists()
    for kind in (FIRST_RATINGS, FMJD):
        filings = filings_for(Actor.of(officer), kind, since=None, until=None)
        assert {filing.status for filing in filings} == {"sent", "unsent"}
    for approval in Approval.objects.select_related("section__tournament"):
        received = timezone.localdate(approval.section.first_submitted_at)
        assert approval.end <= received <= timezone.localdate(approval.approved_at)
        assert timezone.localdate(approval.approved_at) < approval.list_date
        assert (approval.approved_at.date() - approval.end).days < 20
    assert verify() == []
