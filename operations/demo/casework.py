"""The demo's rarer business: an amendment, an adjustment, transfers, a suspension and more."""

from datetime import date, timedelta

from django.utils import timezone

from accounts.actors import Actor
from accounts.places.authorities import find_authority
from common.findings import text
from families.access import open_link
from families.consent import declare_consent
from families.links import add_link
from families.models import FamilyRequest
from families.requests import send_familys_request
from players.models import Player
from players.privacy.public import name_is_public
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Adjust, Amend, Suspend
from publication.filings import FIRST_RATINGS, FMJD, filings_for, record_sending
from publication.suspending import suspend
from publication.transfers import start_transfer
from ratings.models import ListEntry, PastRecord
from ratings.past.identifying import PastAnswers
from ratings.past.loading import load_record
from ratings.past.sources import PastLine, PastSource
from ratings.storage.lists import listed_entries
from ratings.systems import Calendar

SYSTEM = "chess-amateur"
ADJUSTMENT = 20
PAST_PLAYERS = 30


def add_casework(officer: Actor, guangdong: Actor) -> None:
    """Adds one or two of each, as the national officer and Guangdong's."""
    today = timezone.localdate()
    next_year = date(today.year + 1, 1, 1)
    apply_correction(
        officer, Amend(SYSTEM, next_year, {"fee_percent": "2"}), "示例数据：调低管理费"
    )
    _adjust_a_rating(officer)
    _load_a_past_list(officer)
    _hear_from_a_family(officer)

    moved, requested, suspended = Player.objects.filter(home__path="北京").order_by("pk")[:3]
    start_transfer(officer, moved.number, find_authority("上海"), "示例数据：随家迁居")
    start_transfer(guangdong, requested.number, find_authority("广东/广州"), "示例数据：转学")
    request = Suspend(suspended.number, today + timedelta(days=1), today + timedelta(days=90))
    suspend(officer, request, "示例数据：违反赛场纪律")

    for kind in (FIRST_RATINGS, FMJD):
        for oldest in filings_for(officer, kind, since=None, until=None)[-1:]:
            record_sending(officer, oldest.section.pk, kind, today, oldest.content.digest)


def _adjust_a_rating(officer: Actor) -> None:
    latest = Calendar(SYSTEM).lists[-1]
    entry = listed_entries(latest.revisions.latest("pk")).filter(status="active").earliest("player")
    assert entry.rating is not None
    request = Adjust(SYSTEM, latest.date, {entry.player.number: entry.rating + ADJUSTMENT})
    apply_correction(officer, request, "示例数据：申诉成立")


def _load_a_past_list(officer: Actor) -> None:
    opening = Calendar(SYSTEM).lists[0]
    entries = ListEntry.objects.filter(rating_list=opening).select_related("player")
    lines = [
        PastLine(
            where=text("row %(row)s", row=row),
            name=entry.player.name,
            id=entry.player.number,
            sex=None,
            birth_date=None,
            fide_id=None,
            fmjd_id=None,
            region=None,
            rating=entry.rating,
        )
        for row, entry in enumerate(entries.order_by("player")[:PAST_PLAYERS], 1)
    ]
    day = opening.date.replace(year=opening.date.year - 1)
    source = PastSource(
        label="示例数据", kind=PastRecord.Kind.LIST, date=day, lines=lines, notes=[]
    )
    load_record(officer, SYSTEM, source, PastAnswers())


def _hear_from_a_family(officer: Actor) -> None:
    child = Player.objects.exclude(name_is_public()).latest("pk")
    family = open_link(add_link(officer, child.number).secret)
    assert family is not None
    declare_consent(family, Player.Consent.GIVEN.value, "示例家长", "zh-hans")
    kind = FamilyRequest.Kind.CORRECTION.value
    send_familys_request(
        family, kind, guardian="示例家长", message="（示例）出生日期有误，请核对。"
    )
