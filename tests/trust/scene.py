"""A real object behind every address.

Its words are awkward on purpose, and some of them are private.
"""

import msgspec
from django.utils import timezone

from accounts.actors import COMMAND_LINE
from accounts.invitations import invite
from accounts.jobs import starting
from accounts.models import ApiToken, Invitation
from accounts.people import Grant, reset_login
from accounts.places.authorities import AuthorityTree
from accounts.tokens import create_token
from common.findings import Refusal, text
from common.spreadsheets.reading import read_sheets
from desks.officer.assessment import terms_as_query
from desks.officer.past.work import StagedPast
from desks.officer.stamps import stamp_of
from players.clubs.editing import set_club
from players.importing import staging
from players.matching.duplicates import mark_distinct
from players.models import Club, Player, Suspension
from players.register import register_players
from players.rosters.reading import roster_of
from publication.corrections.jobs import outcome_of, run_job, start_job
from publication.corrections.requests import Merge, Suspend, Withdraw
from publication.models import Query
from publication.queries import send_query
from publication.sign_off import sign_off
from publication.suspending import suspend
from publication.transfers import start_transfer
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.review import review
from ratings.opening.columns import OPENING
from ratings.past.identifying import PastAnswers
from ratings.past.loading import load_record
from ratings.past.sources import read_past_list
from ratings.storage.lists import find_revision
from ratings.systems import Calendar
from tests.conftest import authority_at, make_user
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    LOCAL,
    correct,
    day,
    issue,
    open_with,
    replacement,
    report_of,
)
from tests.players.coaching import make_coach
from tests.trust.family_scene import add_families
from tournaments.entrants.identifying import enter_newcomers
from tournaments.report import Reading, ReportEntrant
from tournaments.submissions.announcing import announce, attach_rules
from tournaments.submissions.drafts import copy_version, start_draft
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import record_fee, return_submission, submit

TODAY = "2025-05-10"
CHILD = "欧阳小满"
NAMES = {"007": "=1+1", "0008": "<b>", "09": '<i id="x">&amp;', "010": CHILD}
AWKWARD = '=2+2 <u id="x">\r\nBcc: cup@example.org'
PRIVATE_TO_THE_REGISTER = [CHILD, "2016-03-07"]
PRIVATE_TO_THE_EVENT = [
    "private waiver",
    "private comment",
    "private draft",
    "private file",
    "private contact",
]


def report_at(place, system, start, name, games="007-0008:1 09-010:= 007-09:0 0008-010:1"):
    report = report_of(
        system, start, games, name=f"{AWKWARD} {name}", authority=place, entry_fees=400
    )
    report.level = "county"
    report.organiser_qualified = True
    report.place = report.chief_arbiter = report.organiser = AWKWARD
    report.program = "Swiss-Manager"
    for entrant in report.players:
        entrant.name = NAMES[entrant.id]
    return report


def set_scene(place, arbiter, officer):
    """Everything belongs to the authority at `place`.

    Returns what the addresses and forms are filled in with.
    """
    _register(place)
    authorities = AuthorityTree()
    authorities.find_or_add(COMMAND_LINE, f"{place}/二小")
    return {
        "place": place,
        "authority": authority_at(place).pk,
        "authority_below": authorities.find_or_add(COMMAND_LINE, f"{place}/一小").pk,
        **_events(place, arbiter, officer),
        **_people(place, arbiter, officer),
        **_transfer_and_suspension(place),
        **add_families(place, CHILD, AWKWARD),
        "club": _club(),
        **_coaches(place),
        "refused_job": starting.start_job(officer, refuse, title=text("Under way")).id,
        "past": load_record(
            COMMAND_LINE, AMATEUR, _past_list("2024-01-01"), PastAnswers()
        ).record.pk,
        "opening": find_revision(DRAUGHTS).pk,
        "due": ",".join(map(str, Calendar(DRAUGHTS).due())),
        "report": msgspec.json.encode(
            report_at(place, DRAUGHTS, "2025-05-03", "new", "007-0008:= 09-007:1")
        ).decode(),
    }


def stage_imports(actor, place):
    sheets = read_sheets(f"id,name,sex,region,rating\n012,周南,F,{place},2000\n".encode())
    return {
        "staged": staging.stage_upload(actor, staging.StagedUpload(AWKWARD, sheets, [])),
        "staged_past": staging.stage(actor, StagedPast(AMATEUR, [_past_list("2023-01-01")])),
    }


def refuse(actor):
    raise Refusal(text("%(subject)s: %(message)s", subject=AWKWARD, message=AWKWARD))


def _transfer_and_suspension(place):
    local = COMMAND_LINE._replace(authority_path=place)
    suspend(local, Suspend("007", day("2025-08-01"), day("2025-08-31")), AWKWARD)
    return {
        "suspension": Suspension.objects.get().pk,
        "transfer": start_transfer(local, "007", authority_at("北京"), AWKWARD).pk,
    }


def _club():
    set_club(COMMAND_LINE, "007", AWKWARD)
    return Club.objects.latest("pk").pk


def _coaches(place):
    coach = make_coach("coach", '=3+3 <s id="x">', place, pupils=["010", "0008"])
    make_coach("other_coach", "百花棋院", place, pupils=["007"])
    return {"coach": coach.pk, "roster": roster_of(coach).key}


def _past_list(dated):
    tables = OPENING.read(b"id,rating\n007,1500\n0008,1510\n")
    return read_past_list(AWKWARD, tables, day(dated))


def _register(place):
    players = [
        Player(number=number, name=name, sex="M", home=authority_at(place))
        for number, name in (NAMES | {"0011": "=1+1", "0013": "林一"}).items()
    ]
    for player in players:
        player.birth = "2016-03-07" if player.name == CHILD else "1990"
    register_players(COMMAND_LINE, players)
    mark_distinct(COMMAND_LINE, "007", "09")
    correct(Merge(keep="0011", drop="0013"))
    for system, rating in {AMATEUR: 1600, LOCAL: 1300, DRAUGHTS: 2100}.items():
        open_with(system, "2025-01-01", **dict.fromkeys(NAMES, rating))
    sign_off(COMMAND_LINE, LOCAL, day("2025-01-01"), authority_at("北京"))


def _events(place, arbiter, officer):
    def drafted(system, start, name):
        report = report_at(place, system, start, name)
        return start_draft(
            arbiter,
            Reading(report),
            [OriginalFile(f"{AWKWARD}.json", f"private file {name}".encode())],
        )

    approved, waiting, returned = (
        drafted(AMATEUR, f"2025-0{month}-10", month) for month in (2, 3, 4)
    )
    attach_rules(
        arbiter, approved.section, OriginalFile(f"{AWKWARD}.html", b"private file of rules")
    )
    clean = drafted(AMATEUR, "2025-05-08", "clean")
    for each in (approved, waiting, returned, clean):
        submit(arbiter, each)
    record_fee(officer, clean.section)
    return_submission(officer, returned, f"private comment {AWKWARD}")
    approve(officer, approved, Decisions(waive=f"private waiver {AWKWARD}"))
    issue(AMATEUR, "2025-04-01")
    corrected = report_at(
        place, AMATEUR, "2025-02-10", 2, "007-0008:0 09-010:= 007-09:0 0008-010:1"
    )
    correct(replacement(approved.section_id, corrected))
    correction = copy_version(officer, approved.section)
    job = start_job(officer, Withdraw(approved.section_id), AWKWARD)
    run_job(job.pk)
    job.refresh_from_db()

    report = report_at(place, DRAUGHTS, "2025-05-01", "private draft")
    report.players.append(ReportEntrant(no=5, name="@SUM(1)", sex="F"))
    draft = start_draft(arbiter, Reading(report))
    enter_newcomers(arbiter, draft)
    plan = msgspec.structs.replace(
        report_at(place, AMATEUR, timezone.localdate(), "planned"), players=[], games=[]
    )
    query = send_query(
        Player.objects.get(number="010"),
        AWKWARD,
        section=approved.section,
        contact="private contact",
    )
    versions = {
        "approved": correction,
        "waiting": waiting,
        "returned": returned,
        "clean": clean,
        "draft": draft,
    }
    return {
        **{name: version.section_id for name, version in versions.items()},
        **{f"{name}_stamp": stamp_of(version) for name, version in versions.items()},
        "draft_tournament": draft.section.tournament_id,
        "announced": announce(arbiter, plan, 12).pk,
        "version": waiting.pk,
        "original": approved.originals[0].digest,
        "shown": terms_as_query(Decisions()),
        "breaches": " ".join(
            each.code for version in (waiting, correction) for each in review(version).findings
        ),
        "marks": " ".join(f"{waiting.section_id}:{each.code}" for each in review(waiting).findings),
        "outcome": Query.Outcome.values[0],
        "job": job.pk,
        "preview": outcome_of(job).token,
        "payment": clean.section.fee_payments.get().pk,
        "query": query.pk,
        "reference": query.reference,
    }


def _people(place, arbiter, officer):
    colleague, forgetful = (
        make_user(name, "arbiter", place, [AMATEUR]) for name in ("colleague", "forgetful")
    )
    colleague.first_name = AWKWARD
    colleague.save()
    create_token(arbiter, AWKWARD)
    return {
        "user": colleague.pk,
        "join": invite(officer, AWKWARD, "", Grant.of(colleague)).split("/")[-2],
        "invitation": Invitation.objects.get().pk,
        "reset": reset_login(officer, forgetful).split("/")[-2],
        "token": ApiToken.objects.get().pk,
    }
