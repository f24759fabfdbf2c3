"""Fills the office that is stored: a short demo, and whatever the demo lacks."""

from datetime import timedelta
from decimal import Decimal
from io import BytesIO

import msgspec
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP
from django.apps import apps
from django.test import override_settings
from django.utils import timezone
from PIL import Image

from accounts.actors import Actor
from accounts.invitations import invite
from accounts.people import Grant
from accounts.places.authorities import find_authority
from accounts.tokens import create_token
from families.certificates import certificate_code
from families.erasure.erasing import erase_player
from families.mail.subscriptions import subscribe
from families.models import FamilyLink
from families.privacy_notice import edit_notice
from operations.demo import federation
from players.matching.duplicates import mark_distinct
from players.models import Player
from players.register import register_players
from publication.authorities.editing import edit_authority
from publication.corrections import requests
from publication.corrections.applying import apply_correction
from publication.corrections.jobs import start_job
from publication.filings import FMJD, due_filings, record_sending
from publication.identity.editing import edit_identity
from publication.models import Correction
from ratings.approval.programs import set_accepted_programs
from ratings.archives.staged.actions import stage_archive
from ratings.models import Approval, ListEntry
from ratings.systems import Calendar
from tournaments.ledger.recording import record_entry, reverse_entry
from tournaments.models import FeePayment, Section
from tournaments.submissions.sources import OriginalFile

SYSTEM = "chess-amateur"
REASON = "示例数据"
# Their rows last only for a transaction or an upgrade, or the office never uses them.
EMPTY_TABLES = {
    "account_emailconfirmation",
    "accounts_erasurepermit",
    "accounts_user_groups",
    "accounts_user_user_permissions",
    "auth_group",
    "auth_group_permissions",
    "common_owedrebuild",
    "django_session",
    "ratings_discardpermit",
}


def fill():
    federation.YEARS = 1
    officer = Actor.of(federation.fill_office(None)[0])
    add_settings(officer)
    add_log_ins(officer)
    add_ledger_entries(officer)
    add_corrections(officer)
    add_filing(officer)
    add_family_mail()
    add_unfinished_work(officer)
    erase_player(officer, Approval.objects.earliest("pk").submission.report.players[0].id, REASON)

    models = apps.get_models(include_auto_created=True)
    empty = {model._meta.db_table for model in models if not model._base_manager.exists()}
    assert empty == EMPTY_TABLES, f"Store a row in {empty - EMPTY_TABLES}"
    lacking = set(Correction.Kind.values) - set(Correction.objects.values_list("kind", flat=True))
    assert not lacking, f"Store a correction of {lacking}"


def add_settings(officer):
    picture = BytesIO()
    Image.new("RGBA", (8, 8), "red").save(picture, "PNG")
    words = {"chinese_name": "示例棋类协会", "english_name": "Example Association"}
    edit_identity(officer, words, {"logo": picture.getvalue(), "seal": picture.getvalue()})
    edit_notice(officer, {"zh-hans": "示例隐私声明", "en": "An example of a notice"})
    set_accepted_programs(officer, SYSTEM, ["Swiss-Manager"])
    edit_authority(officer, find_authority("江苏/无锡"), "苏州", "city")


def add_log_ins(officer):
    create_token(officer, REASON)
    invite(officer, "示例裁判", "", Grant("arbiter", find_authority("广东"), [SYSTEM]))
    EmailAddress.objects.create(user=officer.user, email="officer@example.org")
    TOTP.activate(officer.user, "A" * 32)


def add_ledger_entries(officer):
    payment = FeePayment.objects.earliest("pk")
    reverse_entry(officer, payment, REASON)
    part = FeePayment(amount=Decimal("10.50"), payer="示例棋院", reference="0001")
    record_entry(officer, payment.section, part)
    waiver = FeePayment(amount=Decimal(5), is_waiver=True, reason=REASON)
    record_entry(officer, payment.section, waiver)


def add_corrections(officer):
    """Makes the kinds that the demo lacks, in a small system so that little is stored."""
    system = "draughts-64"
    lists = Calendar(system).lists
    approval = Approval.objects.filter(system=system).earliest("end")
    first, second, *_ = [entrant.id for entrant in approval.submission.report.players]
    opening = ListEntry.objects.filter(rating_list=lists[0], status="active").latest("player")
    listed = opening.player

    def correct(request):
        apply_correction(officer, request, REASON)

    correct(requests.FixOpening(system, listed.number, opening.rating + 10, games=30))
    correct(requests.Annul(second, approval.start, approval.end))
    correct(requests.Suspend(first, lists[-1].date - timedelta(days=5), timezone.localdate()))
    correct(requests.Withdraw(Approval.objects.filter(system=system).latest("end").pk))

    doubles = [
        Player(number=number, name=listed.name, sex=listed.sex, home=listed.home)
        for number in ("900001", "900002")
    ]
    register_players(officer, doubles)
    correct(requests.Merge(keep=listed.number, drop="900001"))
    correct(requests.Unmerge(Correction.objects.latest("pk").pk))
    mark_distinct(officer, listed.number, "900001")
    correct(requests.Merge(keep="900002", drop=listed.number))


def add_filing(officer):
    """Gives an entrant an FMJD rating, for which the event must be filed."""
    approval = Approval.objects.filter(system="draughts-100").latest("end")
    number = approval.submission.report.players[0].id
    request = requests.FixFacts(number, tournaments=(approval.pk,), outside=2250)
    apply_correction(officer, request, REASON)
    [due] = due_filings(Section.objects.filter(pk=approval.pk), FMJD)
    record_sending(officer, approval.pk, FMJD, timezone.localdate(), due.content.digest)


def add_family_mail():
    link = FamilyLink.objects.earliest("pk")
    with override_settings(HAS_MAIL_SERVER=True):
        subscribe(link, "family@example.org", ["event", "list"], "https://example.org")
    entry = ListEntry.objects.filter(player=link.player, status="active").first()
    entry = entry or ListEntry.objects.filter(status="active").earliest("player")
    certificate_code(entry.player_id, entry.rating_list.system, entry.rating_list.date, 1)


def add_unfinished_work(officer):
    """Leaves a correction that is previewed, one that is refused, and an archive that is read."""
    approval = Approval.objects.filter(system="draughts-100").earliest("end")
    start_job(officer, requests.Withdraw(approval.pk), REASON)
    start_job(officer, requests.Merge("900001", "900001"), REASON)
    report = approval.submission.report
    unnumbered = [msgspec.structs.replace(entrant, id=None) for entrant in report.players]
    report = msgspec.structs.replace(report, name=REASON, players=unnumbered)
    files = [OriginalFile("a.json", msgspec.json.encode(report)), OriginalFile("b.json", b"{")]
    stage_archive(officer, "draughts-64", files, {})
