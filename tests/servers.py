"""Servers of one's own, on loopback: PostgreSQL, Redis and a mail sink.

Each can be stopped and started again.
"""

import email
import email.policy
import os
import shutil
import socket
import socketserver
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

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
    """Keeps what it is sent in `messages`.

    While `hangs_up` is set, it drops the line before accepting a message.
    """

    def __init__(self):
        self.port = free_port()
        self.messages = []
        self.hangs_up = False
        self.url = f"smtp://127.0.0.1:{self.port}"

    def start(self):
        self.server = _MailServer(("127.0.0.1", self.port), _MailSession)
        self.server.sink = self
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


class _MailServer(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


class _MailSession(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 sink\r\n")
        while (line := self.rfile.readline().upper()) and not line.startswith(b"QUIT"):
            if line.startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                if self.server.sink.hangs_up:
                    return
                self.server.sink.messages.append(
                    email.message_from_bytes(data, policy=email.policy.default)
                )
            self.wfile.write(b"250 ok\r\n")
        self.wfile.write(b"221 bye\r\n")


@contextmanager
def started(server):
    server.start()
    try:
        yield server
    finally:
        server.stop()
