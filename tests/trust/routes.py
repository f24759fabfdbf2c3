"""Every route, and who may use it.

`scene.py` fills in the braces; the event is `arbiter`'s, the job `officer`'s.
"""

from typing import NamedTuple

NOBODY = set()
NATIONAL = {"officer"}  # The national office, in that system.
NATIONAL_IN_ANY_SYSTEM = NATIONAL | {"other_system_officer"}
# Of that system, at or above the thing's own authority.
ITS_OFFICERS = NATIONAL | {"county_officer"}
ITS_OFFICERS_IN_ANY_SYSTEM = ITS_OFFICERS | {"other_system_officer"}
ITS_STAFF = ITS_OFFICERS | {"arbiter"}
SYSTEMS_OFFICERS = NATIONAL | {"county_officer", "county_officer_below", "other_province_officer"}
OFFICERS = SYSTEMS_OFFICERS | {"other_system_officer"}
STAFF = OFFICERS | {"arbiter", "other_arbiter"}
COACHES = {"coach", "other_coach"}  # The child is on the roster of `coach` alone.
LOGGED_IN = STAFF | COACHES
# Who may send in a new event of that system and authority.
REPORTERS = ITS_STAFF | {"other_arbiter"}
EVERYONE = LOGGED_IN | {"visitor"}


class Route(NamedTuple):
    address: str
    readers: set
    # A POST that changes something. Without one, an empty POST must change nothing.
    form: dict | str | None = None
    writers: set | None = None  # For whom it does, if not for all the readers.


def under(prefix, readers, *routes):
    """Each route is the rest of an address, or a tuple of that, a form and perhaps its writers."""
    rows = [(route,) if isinstance(route, str) else route for route in routes]
    return [Route(prefix + address, readers, *rest) for address, *rest in rows]


FACTS = {
    "name": "Cup",
    "start": "2025-05-01",
    "end": "2025-05-02",
    "format": "swiss",
    "level": "province",
}
FACTS |= {"rounds": 9, "minutes": 90, "authority": "{place}"}
PLAN = FACTS | {"expected_players": 20}
GRANT = {"role": "arbiter", "authority": "{place}", "systems": "chess-local"}
COACH_GRANT = {"name": "New", "club": "星光棋院", "authority": "{place}"}
PREVIEW = {"preview": "", "reason": "scoresheets"}
WAIVER = {"reason-waive": "late", "shown": "{shown}", "breaches": "{breaches}"}
COLUMNS = {"step": "import", "column_0": "id", "column_1": "name", "column_2": "sex"}
PASSWORD = "another long password"

PUBLIC = [
    *under(
        "/", EVERYONE, "", "healthz", "language/en/", "calculator/", "rules/", "rules/chess-local/"
    ),
    *under(
        "/players/",
        EVERYONE,
        "?q=007",
        "007/",
        "0008/",
        "09/",
        "010/",
        "007/opponents/",
        "007/opponents/0008/",
        ("010/query/", {"message": "Round 2"}),
    ),
    *under("/players/", EVERYONE, "0008/certificate/chess-amateur/2025-04-01/"),
    Route("/logo/0.png", NOBODY),  # This office has no logo.
    *under("/statistics/", EVERYONE, "", "?xlsx=1"),
    *under("/queries/", EVERYONE, "", "{reference}/"),
    *under(
        "/tournaments/", EVERYONE, "", "{approved}/", "{approved}/1/", "{waiting}/", "{announced}/"
    ),
    *under("/tournaments/", NOBODY, "{draft}/", "{waiting}/1/"),
    *under("/lists/", EVERYONE, "", "chess-amateur/", "chess-amateur/archive/"),
    *under(
        "/lists/chess-amateur/2025-04-01",
        EVERYONE,
        "/",
        "/revisions/",
        "/revisions/2/",
        "/share/",
        "/frame/",
        ".csv",
        ".xlsx",
    ),
    *under("/lists/chess-amateur/latest/swiss-manager", EVERYONE, ".csv", ".xlsx"),
    *under("/api/v1/", EVERYONE, "openapi.json", "docs", "players?q=007", "players/010"),
    Route("/api/v1/rules/chess-amateur?on=2025-03-01", EVERYONE),
    *under("/api/v1/tournaments", EVERYONE, "", "/{approved}", "/{waiting}"),
    *under("/api/v1/", NOBODY, "", "tournaments/{draft}"),
    *under("/api/v1/lists", EVERYONE, "", "/chess-amateur"),
    *under("/api/v1/lists/chess-amateur/2025-04-01", EVERYONE, "", "/revisions", "/revisions/2"),
]

ACCOUNTS = [
    *under(
        "/accounts/",
        EVERYONE,
        "login/",
        "logout/",
        "inactive/",
        "password/reset/",
        "password/reset/done/",
    ),
    *under("/accounts/password/reset/key/", EVERYONE, "{reset}/", "done/"),
    *under("/accounts/", LOGGED_IN, "reauthenticate/", "password/change/", "2fa/"),
    *under("/accounts/2fa/", LOGGED_IN, "authenticate/", "reauthenticate/"),
    *under("/accounts/2fa/totp/", LOGGED_IN, "activate/", "deactivate/"),
    *under("/accounts/2fa/recovery-codes/", LOGGED_IN, "", "generate/", "download/"),
    Route(
        "/desk/join/{join}/",
        EVERYONE,
        {"name": "N", "username": "n", "password": PASSWORD, "repeated": PASSWORD},
    ),
    *under("/desk/", LOGGED_IN, "", "notices/", ("notices/999999/read/", {})),
    Route("/desk/account/", LOGGED_IN, {"name": "Renamed", "email": "{email}", "language": "en"}),
    Route("/desk/account/tokens/", STAFF, {"label": "program"}),
    Route("/desk/account/tokens/{token}/revoke/", {"arbiter"}, {}),
    *under("/desk/", OFFICERS, "audit/", "people/", ("people/authorities/", {"name": "新区"})),
    Route("/desk/people/authorities/{authority}/", ITS_OFFICERS_IN_ANY_SYSTEM, {"name": "新区"}),
    *under(
        "/desk/people/authorities/{authority_below}/",
        ITS_OFFICERS_IN_ANY_SYSTEM,
        ("edit/", {"name": "三小", "level": "unit"}),
        ("merge/", {"into": "{place}/二小", "confirm": ""}),
    ),
    Route("/desk/people/identity/", NATIONAL_IN_ANY_SYSTEM, {"english_name": "Ours"}),
    Route("/desk/people/invite/", OFFICERS, GRANT | {"name": "New"}, ITS_OFFICERS),
    Route("/desk/people/invitations/{invitation}/cancel/", ITS_OFFICERS, {}),
    *under(
        "/desk/people/{user}/",
        ITS_OFFICERS,
        ("", GRANT),
        ("active/", {"active": "no"}),
        ("reset/", {}),
    ),
    Route("/desk/jobs/{refused_job}/", {"officer"}),
    Route("/desk/status/", NATIONAL_IN_ANY_SYSTEM),
]

ARBITERS = [
    *under("/desk/arbiter/", STAFF, "", "template/", "seeding/"),
    Route(
        "/desk/arbiter/announce/?system=chess-amateur",
        STAFF,
        PLAN,
        ITS_OFFICERS_IN_ANY_SYSTEM | REPORTERS,
    ),
    Route(
        "/desk/arbiter/upload/",
        STAFF,
        {"system": "draughts-100", "pasted": "{report}"},
        REPORTERS,
    ),
    *under(
        "/desk/arbiter/events/{announced}/", ITS_STAFF, "", ("announcement/", PLAN), ("cancel/", {})
    ),
    *under("/desk/arbiter/events/{returned}/", ITS_STAFF, "", "fee-slip/", ("mend/", {})),
    *under(
        "/desk/arbiter/events/{draft}/",
        ITS_STAFF,
        *("", "working/1/", "results/"),
        *("papers/sheet/", "papers/trf/", "papers/fmjd/", "papers/template/"),
        ("upload/", {"pasted": "{report}", "replaces": "{draft_stamp}"}),
        ("facts/", FACTS | {"stamp": "{draft_stamp}"}),
        ("who/", {"stamp": "{draft_stamp}", "choice-5": "guest", "sex-5": "F"}),
        (
            "players/",
            {"stamp": "{draft_stamp}", "added": "周南 女"}
            | {f"{no}-name": "A" for no in range(1, 6)},
        ),
        ("games/?round=1", {"stamp": "{draft_stamp}", "0-remove": "on"}),
        ("discard/", {"stamp": "{draft_stamp}"}),
    ),
    *under(
        "/desk/arbiter/tournaments/{draft_tournament}/",
        ITS_STAFF,
        ("", FACTS | {"stamp": "{draft_stamp}"}),
        ("discard/", {"stamp": "{draft_stamp}"}),
    ),
    *under("/desk/arbiter/events/{approved}/", ITS_STAFF, "", "rules/", "originals/{original}/"),
    Route(
        "/desk/arbiter/events/{approved}/facts/",
        ITS_STAFF,
        FACTS | {"stamp": "{approved_stamp}"},
        ITS_OFFICERS,
    ),
    # A file of another event's.
    Route("/desk/arbiter/events/{draft}/originals/{original}/", NOBODY),
    Route("/api/v1/reports", STAFF, "{report}", REPORTERS),
    Route("/api/v1/reports?event={draft}", ITS_STAFF, "{report}"),
    Route("/api/v1/reports/{returned}", ITS_STAFF),
    Route("/api/v1/reports/{returned}/rules?name=rules.txt", ITS_STAFF, "Nine rounds"),
]

OFFICES = [
    *under(
        "/desk/officer/",
        OFFICERS,
        "",
        "masked/",
        "queries/answered/",
        "systems/",
        "corrections/?q=010",
        "corrections/history/",
    ),
    *under(
        "/desk/officer/inbox/",
        OFFICERS,
        "awaiting/",
        "returned/",
        "overdue/",
        "unpaid/",
        "elsewhere/",
        "unsigned/",
        "queries/",
    ),
    Route(
        "/desk/officer/queries/{query}/",
        ITS_OFFICERS,
        {"outcome": "{outcome}", "answer": "It is right."},
    ),
    Route("/desk/officer/approve/", OFFICERS, {"report": "{clean}:{clean_stamp}"}, ITS_OFFICERS),
    *under(
        "/desk/officer/events/{waiting}/",
        ITS_OFFICERS,
        ("", WAIVER | {"approve": "", "seen": "{waiting_stamp}"}),
        ("", {"return": "", "seen": "{waiting_stamp}", "comment": "Round 2"}),
        ("", {"fee": "paid"}),
        ("fee/", {}),
        ("all/", WAIVER | {"approve": "", "seen": "{waiting_stamp}", "breaches": "{marks}"}),
        ("all/", {"return": "", "seen": "{waiting_stamp}", "group": "1", "comment": "Round 2"}),
        ("all/", {"fee": "paid", "seen": "{waiting_stamp}"}),
    ),
    *under("/desk/officer/fees/", OFFICERS, "", "?by=organiser", "?format=xlsx"),
    *under(
        "/desk/officer/fees/",
        ITS_OFFICERS,
        ("events/{waiting}/", {"amount": "1", "paid_on": "2025-05-01", "payer": "Club"}),
        ("events/{waiting}/", {"waive": "", "waiver-amount": "1", "waiver-reason": "charity"}),
        ("entries/{payment}/", {"reason": "typo"}),
        "entries/{payment}/receipt/",
    ),
    *under("/desk/officer/filings/", OFFICERS, "first-ratings/", "fmjd/", "fmjd/?format=xlsx"),
    Route("/desk/officer/events/{returned}/remind/", ITS_OFFICERS, {}),
    Route("/desk/officer/versions/{version}/working/?no=1", ITS_OFFICERS),
    Route(
        "/desk/officer/systems/chess-amateur/",
        SYSTEMS_OFFICERS,
        {"hold": "", "reason": "doubts"},
        NATIONAL,
    ),
    Route("/desk/officer/systems/chess-amateur/", SYSTEMS_OFFICERS, {"release": ""}, NATIONAL),
    Route("/desk/officer/systems/draughts-100/", SYSTEMS_OFFICERS, {"programs": "Any"}, NATIONAL),
    Route(
        "/desk/officer/systems/chess-amateur/adjustments/",
        NATIONAL,
        PREVIEW | {"list_date": "2025-04-01", "player": "010", "decision": "set", "rating": 1700},
    ),
    Route("/desk/officer/systems/chess-amateur/parallel/", NATIONAL),
    Route(
        "/desk/officer/systems/chess-amateur/amendments/",
        NATIONAL,
        PREVIEW | {"set_k": "20", "start": "2025-03-01"},
    ),
    Route("/desk/officer/systems/chess-amateur/amendments/trial/", NATIONAL),
    *under("/desk/officer/systems/chess-amateur/health/", NATIONAL, "", "?xlsx=1"),
    *under("/desk/officer/statistics/", OFFICERS, "", "?xlsx=1"),
    Route("/desk/officer/systems/draughts-100/live/", NATIONAL, {"seen": "{due}"}),
    Route(
        "/desk/officer/systems/draughts-100/opening/",
        NATIONAL,
        {"redate": "", "day": "2024-07-01", "seen": "{opening}", "reason": "mistyped"},
    ),
    Route(
        "/desk/officer/systems/draughts-100/opening/",
        NATIONAL,
        {"discard": "", "seen": "{opening}", "reason": "wrong file"},
    ),
    *under(
        "/desk/officer/systems/chess-amateur/past/",
        NATIONAL,
        ("", {"remove": "{past}", "reason": "wrong file"}),
        ("check/?file={staged_past}", {"confirm_candidates": "on"}),
    ),
    Route("/desk/officer/systems/chess-local/archives/", SYSTEMS_OFFICERS),
    *under(
        "/desk/officer/systems/archives/{archive}/",
        {"officer"},
        ("", {"revise": "", "level": "city"}),
        ("", {"discard": ""}),
        "questions/",
    ),
    *under("/desk/officer/systems/chess-amateur/", NATIONAL, "draft/", "2025-04-01.csv"),
    Route(
        "/desk/officer/systems/chess-local/2025-01-01/sign-off/?authority={place}", ITS_OFFICERS, {}
    ),
    Route("/desk/officer/corrections/check/", NATIONAL_IN_ANY_SYSTEM),
    Route("/desk/officer/corrections/jobs/{job}/", {"officer"}, {"seen": "{preview}"}),
    Route("/desk/officer/corrections/jobs/{job}/", {"officer"}, {"discard": ""}),
    Route("/desk/officer/corrections/jobs/{job}/changes.xlsx", {"officer"}),
    *under(
        "/desk/officer/corrections/events/{approved}/",
        ITS_OFFICERS,
        "",
        ("entries/1/", {"seen": "{approved_stamp}", "game": "0:draw"}),
        ("replace/", WAIVER | PREVIEW | {"seen": "{approved_stamp}"}),
        ("discard/", {"seen": "{approved_stamp}"}),
        ("withdraw/", PREVIEW),
    ),
    *under(
        "/desk/officer/corrections/",
        ITS_OFFICERS_IN_ANY_SYSTEM,
        ("players/010/", PREVIEW | {"sex": "F"}),
        ("merge/?keep=010&drop=0011", PREVIEW),
        ("unmerge/0013/", PREVIEW),
    ),
    Route(
        "/desk/officer/corrections/openings/chess-amateur/010/",
        NATIONAL,
        PREVIEW | {"rating": 1700},
    ),
]

REGISTER = [
    *under(
        "/desk/register/",
        OFFICERS,
        "",
        "?q=010",
        ("export/", {}),
        ("export/?format=csv", {}),
        "import/",
    ),
    *under(
        "/desk/register/",
        OFFICERS,
        ("add/", {"name": "周南", "sex": "F", "home_id": "{place}"}, ITS_OFFICERS_IN_ANY_SYSTEM),
        ("consent/", {"numbers": "010", "consent": "yes"}, ITS_OFFICERS_IN_ANY_SYSTEM),
        ("duplicates/", {"one": "007", "other": "0011"}, ITS_OFFICERS_IN_ANY_SYSTEM),
        ("duplicates/distinct/", {"one": "007", "other": "09"}, ITS_OFFICERS_IN_ANY_SYSTEM),
        ("import/?file={staged}", COLUMNS | {"column_3": "region"}, ITS_OFFICERS_IN_ANY_SYSTEM),
    ),
    *under(
        "/desk/register/players/010/",
        ITS_OFFICERS_IN_ANY_SYSTEM,
        ("", {"name": "周南", "sex": "F", "version": 0}),
        ("periods/", {"first": "2025-01-01"}),
        ("clubs/", {"club": "百花小学"}),
    ),
    *under(
        "/desk/register/players/007/",
        ITS_OFFICERS_IN_ANY_SYSTEM,
        ("suspend/", PREVIEW | {"first_day": "2025-07-01", "last_day": "2025-07-31"}),
        (
            "suspensions/{suspension}/",
            PREVIEW | {"first_day": "2025-07-01", "last_day": "2025-07-31"},
        ),
        ("annul/", PREVIEW | {"first_day": "2025-02-01", "last_day": "2025-02-28"}),
    ),
    Route(
        "/desk/register/transfers/",
        OFFICERS,
        {"number": "010", "new_home": "北京", "reason": "moved house"},
        ITS_OFFICERS_IN_ANY_SYSTEM,
    ),
    Route("/desk/register/transfers/{transfer}/", ITS_OFFICERS_IN_ANY_SYSTEM, {"stop": ""}),
    Route("/desk/register/clubs/", OFFICERS),
    Route("/desk/register/clubs/{club}/", ITS_OFFICERS_IN_ANY_SYSTEM, {"name": "百花小学"}),
    Route(
        "/desk/register/opening/draughts-100/?file={staged}",
        NATIONAL,
        COLUMNS | {"column_4": "rating", "date": "2025-01-01", "replace": "on"},
    ),
]

ROSTERS = [
    *under("/desk/coach/", COACHES, "", "?q=010", "roster.xlsx"),
    Route("/desk/coach/players/010/remove/", {"coach"}, {}),
    Route("/desk/people/invite/coach/", OFFICERS, COACH_GRANT, ITS_OFFICERS_IN_ANY_SYSTEM),
    Route("/desk/people/{coach}/", ITS_OFFICERS_IN_ANY_SYSTEM, COACH_GRANT),
    Route("/desk/register/rosters/", OFFICERS),
    *under(
        "/desk/register/",
        ITS_OFFICERS_IN_ANY_SYSTEM,
        ("rosters/{roster}/", {"numbers": "09"}),
        ("rosters/{roster}/", {"remove": "010"}),
        ("players/010/rosters/", {"roster": "{roster}"}),
    ),
    Route("/desk/arbiter/entries/", STAFF),
    Route("/entries/", EVERYONE),
]

GUARDIAN = {"guardian": "欧阳大山"}
SENDER = GUARDIAN | {"contact": "13800000000"}
APPLICATION = SENDER | {"name": "周南", "sex": "F", "birth": "2016", "province": "广东"}
# The family is whoever holds the link, with or without an account.
FAMILIES = [
    *under(
        "/family/{family}/",
        EVERYONE,
        *("", "data/", "data.xlsx", "link/", "certificate/chess-amateur/2025-01-01/"),
        ("consent/", GUARDIAN | {"consent": "yes", "language": "en"}),
        ("requests/", SENDER | {"kind": "erasure"}),
        ("link/renew/", {"nonce": "n"}),
        ("coaches/", {"leave": "{roster}"}),
    ),
    Route("/family/{other_family}/coaches/", EVERYONE, {"join": "{roster}"}),
    Route("/family/{family}/mail/", NOBODY),  # This office has no mail server.
    *under("/family/", EVERYONE, "check/{check}/", "{other_family}/", "{other_family}/data/"),
    *under("/family/mail/mail/", EVERYONE, ("confirm/", {}), ("stop/", {})),
    *under("/family/", NOBODY, "010/", "{check}/", "mail/", "check/{family}/", "010/data.xlsx"),
    *under("/families/", EVERYONE, "", "sent/", ("number/", APPLICATION), ("link/", APPLICATION)),
    Route(
        "/desk/families/cards/?club={club}",
        OFFICERS | COACHES,
        {"numbers": "0008"},
        ITS_OFFICERS_IN_ANY_SYSTEM | {"coach"},
    ),
    Route("/desk/families/cards/?tournament={draft_tournament}", OFFICERS | COACHES),
    *under(
        "/desk/families/",
        ITS_OFFICERS_IN_ANY_SYSTEM,
        *(("players/010/", {button: ""}) for button in ("add", "replace", "revoke")),
        *(("requests/{family_request}/", {button: ""}) for button in ("register", "decline")),
        ("requests/{family_request}/", {"number": "010"}),
    ),
    Route("/desk/officer/inbox/families/", OFFICERS),
    Route("/desk/families/players/010/erase/", ITS_OFFICERS_IN_ANY_SYSTEM),
    Route("/desk/families/privacy/", NATIONAL_IN_ANY_SYSTEM, {"english": "Ours."}),
    Route("/privacy/", EVERYONE),
]

ROUTES = [*PUBLIC, *ACCOUNTS, *ARBITERS, *OFFICES, *REGISTER, *ROSTERS, *FAMILIES]
