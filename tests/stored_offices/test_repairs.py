"""An upgrade gives accounts their permissions, and repairs what approved reports left."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

from tests.stored_offices.store import FOLDER

AUDIT = (
    "INSERT INTO accounts_auditentry"
    " (at, via, action, summary, subject, system, authority_path, reason, details)"
)
INVITATION = (
    "INSERT INTO accounts_invitation"
    " (digest, name, email, role, authority_id, systems, invited_by_id, expires_at)"
)


def upgraded(new_office, script):
    office = new_office(DATABASE_URL="")
    ZipFile(FOLDER / "format-1" / "home.zip").extractall(office.home)
    (database,) = office.home.glob("*.sqlite3")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executescript(script)
    office.run("migrate")
    return office


def rows(office, query):
    (database,) = office.home.glob("*.sqlite3")
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def test_accounts_get_permissions_and_lose_what_a_reactivation_revived(new_office):
    office = upgraded(
        new_office,
        f"""
        {AUDIT} VALUES ('2026-06-01', 'web', 'deactivate_user',
          '{{}}', 'user:3', '', '', '', '{{}}');
        INSERT INTO accounts_apitoken (user_id, label, digest, created_at) VALUES
          (3, 'before', 'a', '2026-05-01'), (3, 'after', 'b', '2026-07-01'),
          (1, 'another', 'c', '2026-05-01');
        {INVITATION} VALUES
          ('a', 'before', '', 'arbiter', 20, '[]', 3, '2026-06-05'),
          ('b', 'after', '', 'officer', 20, '[]', 3, '2026-06-20'),
          ('c', 'one system', '', 'officer', 1, '["chess-local"]', 1, '2026-06-05');
        """,
    )
    everything = '["register", "approval", "money"]'
    local = '["register", "approval"]'
    users = "SELECT permissions, delegated, all_systems, login_generation FROM accounts_user"
    assert rows(office, f"{users} WHERE id <= 3 ORDER BY id") == [
        (everything, "[]", 1, 0),
        ("[]", "[]", 0, 0),
        (local, "[]", 0, 1),
    ]
    tokens = rows(office, "SELECT label FROM accounts_apitoken ORDER BY digest")
    assert tokens == [("after",), ("another",)]
    invitations = "SELECT name, permissions, all_systems FROM accounts_invitation ORDER BY digest"
    assert rows(office, invitations) == [("after", local, 0), ("one system", everything, 0)]


def test_newcomers_schools_events_and_cards_in_event_names_are_repaired(new_office):
    office = upgraded(
        new_office,
        f"""
        {AUDIT} VALUES ('2026-06-01', 'web', 'register', '{{}}', '', '', '', 'tournament:1',
          '{{"players": ["100001"]}}');
        UPDATE tournaments_tournament SET name = '青苗杯 440305201501011234' WHERE id = 1;
        INSERT INTO accounts_authority (path, level, parent_id)
          VALUES ('广东/深圳/南山/育才小学', 'unit', 37);
        UPDATE tournaments_tournament SET name = '育才小学校内赛', level = 'county' WHERE id = 2;
        """,
    )
    players = "SELECT registration_unconfirmed FROM players_player WHERE number <= '100002'"
    assert rows(office, f"{players} ORDER BY number") == [(1,), (0,)]
    events = "SELECT name, of_one_unit FROM tournaments_section WHERE id <= 2 ORDER BY id"
    assert rows(office, events) == [("青苗杯", 0), ("育才小学校内赛", 1)]
    assert "agree with the games" in office.run("verify")


def test_a_paid_fee_gets_the_amount_of_the_day_when_it_was_paid(new_office):
    amateur = "(SELECT min(id) FROM tournaments_tournament WHERE system = 'chess-amateur')"
    columns = (
        "edits, digest, source_digest, sample, created_at, return_comment, originals_json,"
        " file_notes_json, links_json, tournament_id"
    )
    office = upgraded(
        new_office,
        f"""
        INSERT INTO tournaments_submission ({columns}, version, submitted_at, report_json)
            SELECT {columns}, 0, '2020-01-01', json_set(report_json, '$.entry_fees', '1234.50')
            FROM tournaments_submission WHERE tournament_id = {amateur} AND version = 1;
        UPDATE tournaments_submission
            SET report_json = json_set(report_json, '$.entry_fees', '12345')
            WHERE tournament_id = {amateur} AND version > 0;
        UPDATE tournaments_tournament SET fee_paid = (id = {amateur});
        {AUDIT.replace("(at,", "(user_id, at,")} VALUES (1, '2020-01-02', 'web', 'fee', '{{}}',
            'tournament:' || {amateur}, '', '', '', '{{}}');
        """,
    )
    payments = """
        SELECT amount, recorded_by_id, fee_paid FROM tournaments_feepayment
        JOIN tournaments_section ON tournaments_section.id = section_id
    """
    assert rows(office, payments) == [(37.04, 1, False)]
    fees = payments.replace("amount, recorded_by_id, fee_paid", "fee")
    assert rows(office, fees) == [(370.35,)]


def test_events_approved_earlier_become_evidence(new_office):
    office = upgraded(
        new_office,
        """
        UPDATE ratings_approval SET name = 'U10';
        UPDATE tournaments_submission SET report_json = json_set(
          report_json, '$.players[0].club', '南山区实验小学', '$.players[1].club', '南山实验');
        """,
    )
    rated = "SELECT approval_id, count(*) FROM ratings_eventresult WHERE player_id GROUP BY 1"
    seen = rows(office, "SELECT event, count(*) FROM players_appearance GROUP BY 1")
    assert seen == rows(office, rated) != []
    assert rows(office, "SELECT name FROM players_club") == [("南山区实验小学",)]
    with_club = "SELECT count(*) FROM players_appearance WHERE spelling_id"
    assert rows(office, with_club) == [(2 * len(seen),)]
    latest = "SELECT max(substr(start, 1, 4)) - 10 FROM ratings_approval"
    bound = "SELECT max(earliest_birth_year) FROM players_player"
    assert rows(office, bound) == rows(office, latest)
