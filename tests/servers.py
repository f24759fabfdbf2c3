"""A PostgreSQL server of one's own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.processes import free_port


def postgresql_programs():
    """The folder that holds `pg_ctl`, or None. Debian keeps it off the PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return found and Path(found).parent


class PostgreSQL:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.owner = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def program(self, name, *arguments):
        command = [postgresql_programs() / name, *map(str, arguments)]
        subprocess.run(command, user=self.owner, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def create_database(self, name):
        self.program("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "postgres", name)
        return self.url(name)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self.program("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self.program("pg_ctl", "stop", "-D", "data", "-m", "immediate")


@contextmanager
def postgresql():
    """With PostgreSQL's default settings."""
    with tempfile.TemporaryDirectory(prefix="ratings-office-postgresql-") as folder:
        server = PostgreSQL(Path(folder))
        if server.owner:
            shutil.chown(folder, server.owner)
        server.program("initdb", "-D", "data", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8")
        server.start()
        try:
            yield server
        finally:
            server.stop()
