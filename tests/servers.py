"""Servers of one's own, on loopback: PostgreSQL, Redis and a mail sink.

Each can be stopped and started again.
"""

import email
import email.policy
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.controller import Controller

from tests.processes import free_port, wait_until


def postgresql_programs():
    """The folder that holds `pg_ctl`, or None. Debian keeps it off the PATH."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
    )
    return found and Path(found).resolve().parent


class PostgreSQL:
    def __init__(self, folder, options):
        self.folder = folder
        self.options = options
        self.port = free_port()
        self.owner = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def program(self, name, *arguments):
        command = [postgresql_programs() / name, *map(str, arguments)]
        subprocess.run(
            command, user=self.owner, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def create_database(self, name):
        self.program("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "postgres", name)
        return self.url(name)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 {self.options}"
        self.program("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.program("pg_ctl", "stop", "-D", "data", "-m", "immediate")


@contextmanager
def postgresql(options=""):
    """With PostgreSQL's default settings, but for `options`."""
    with tempfile.TemporaryDirectory(prefix="ratings-office-postgresql-") as folder:
        server = PostgreSQL(Path(folder), options)
        if server.owner:
            shutil.chown(folder, server.owner)
        server.program(
            "initdb",
            "-D",
            "data",
            "-U",
            "postgres",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
        )
        with started(server):
            yield server


class Redis:
    """It saves nothing, so stopping it loses every message that it held."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        assert self.process.poll() is None, "Redis did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class MailSink:
    """An SMTP server that keeps what it accepts in `messages`.

    It refuses the senders and recipients in `refused`. While `refuses_messages` is set it refuses
    each message after reading it, and while `hangs_up` is set it drops the line instead.
    """

    def __init__(self):
        self.port = free_port()
        self.messages = []
        self.refused = set()
        self.refuses_messages = False
        self.hangs_up = False
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.server = None

    def start(self):
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="sink")
        self.server.start()

    def stop(self):
        if self.server:
            self.server.stop()
            self.server = None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if address in self.refused:
            return "553 Sender not allowed"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.hangs_up:
            server.transport.abort()
        if self.hangs_up or self.refuses_messages:
            return "554 Message refused"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.messages.append(message)
        return "250 OK"


@contextmanager
def started(server):
    server.start()
    try:
        yield server
    finally:
        server.stop()
