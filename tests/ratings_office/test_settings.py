import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from ratings_office.home import secret_key


def test_a_new_home_is_private_and_its_production_settings_pass_the_deployment_checks(new_office):
    office = new_office(
        DATABASE_URL="",
        RATINGS_OFFICE_URL="https://ratings.example.org",
        DJANGO_ALLOW_ASYNC_UNSAFE="",
    )
    assert "no issues" in office.run("check", "--deploy", "--fail-level", "WARNING")
    assert {
        stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [office.home, *office.home.iterdir()]
    } == {0}


def test_those_who_start_together_agree_on_one_secret_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(secret_key, [tmp_path] * 16))
    assert len(key) >= 50
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://localhost/office"),
        ("REDIS_URL", "localhost"),
        ("RATINGS_OFFICE_URL", "ratings.example.org"),
        ("RATINGS_OFFICE_BACKUPS_KEPT", "many"),
        ("EMAIL_URL", "smtp.example.org"),
    ],
)
def test_a_bad_setting_is_refused_by_name(new_office, name, value):
    assert name in new_office(**{"DATABASE_URL": "", name: value}).refusal("migrate")


def test_a_command_says_what_to_do_about_an_unmigrated_database(new_office):
    assert "ratings-office migrate" in new_office().refusal("invite", "陈静")


@pytest.mark.parametrize("command", [["migrate"], ["invite", "陈静"]])
def test_an_unreachable_database_is_a_refusal(new_office, command):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        office = new_office(DATABASE_URL=f"postgresql://127.0.0.1:{closed.getsockname()[1]}/office")
        assert "The database cannot be used" in office.refusal(*command)


def test_output_is_utf8_in_any_locale_and_reading_a_file_makes_no_database(new_office, tmp_path):
    office = new_office(DATABASE_URL="", PYTHONIOENCODING="ascii")
    report = tmp_path / "report.json"
    report.write_text('{"name": "新年杯", "players": [], "games": []}', "utf-8")
    assert "新年杯" in office.attempt("read_report", report, "--system", "chess-amateur").stdout
    office.refusal("rate", report)
    assert not list(office.home.glob("*.sqlite3"))


@pytest.mark.parametrize(("scheme", "ssl_and_tls"), [("ssl", "True False"), ("tls", "False True")])
def test_the_mail_url_reaches_the_mail_backend(new_office, scheme, ssl_and_tls):
    office = new_office(DATABASE_URL="", EMAIL_URL=f"smtp+{scheme}://clerk:p%40ss@127.0.0.1:465")
    printed = office.python(
        "from django.core.mail import get_connection; mail = get_connection(); "
        "print(mail.host, mail.port, mail.username, mail.password, mail.use_ssl, mail.use_tls)"
    )
    assert printed == f"127.0.0.1 465 clerk p@ss {ssl_and_tls}"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "smtp+ssl://clerk:hunter/2@127.0.0.1:465"),
        ("EMAIL_URL", "smtp+ssl://clerk:hunter#2@127.0.0.1:465"),
        ("EMAIL_URL", "smtp+ssl://clerk:[hunter]@127.0.0.1:465"),
        ("EMAIL_URL", "smtp+ssl://clerk:hunter／2@127.0.0.1:465"),
        ("DATABASE_URL", "postgresql://clerk:hunter/2@127.0.0.1/office"),
        ("DATABASE_URL", "postgresql://clerk:77/hunter@127.0.0.1/office"),
        ("DATABASE_URL", "postgresql//clerk:hunter@127.0.0.1/office"),
        ("REDIS_URL", "redis://:hunter?2@127.0.0.1:6379/0"),
        ("REDIS_URL", "rediss://:hunter@127.0.0.1:6379/0?ssl_cert_reqs=requird"),
        ("RATINGS_OFFICE_URL", "https://clerk:[hunter]@127.0.0.1"),
    ],
)
def test_a_bad_url_is_refused_without_its_password(new_office, name, value):
    refusal = new_office(**{"DATABASE_URL": "", name: value}).refusal("check")
    assert name in refusal
    assert "hunter" not in refusal
