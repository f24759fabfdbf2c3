"""The `serve` command."""

import os
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.utils.translation import gettext as _

from accounts.invitations import first_officer_path
from common.commands import OfficeCommand
from common.db.migration_state import applied_migrations, shipped_migrations
from operations.backups.archive import holds_data
from operations.housekeeping import back_up_before_migrating
from operations.runners import start_runners
from operations.serving import require_free_port, run_server
from operations.upgrades.owed import do_owed_rebuilds
from ratings.arrays.upkeep import prepare_arrays, unprepared_revisions


class Command(OfficeCommand):
    help = _("Migrates the office's database, and serves it.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host", default="127.0.0.1", help=_("the address to listen on (default: 127.0.0.1)")
        )
        parser.add_argument(
            "--processes",
            type=int,
            default=2,
            help=_("how many processes serve pages (default: 2)"),
        )
        parser.add_argument("--no-browser", action="store_true", help=_("do not open a browser"))

    def handle(
        self, *args: Any, host: str, port: int, processes: int, no_browser: bool, **options: Any
    ) -> None:
        require_free_port(host, port)
        self.migrate()
        if unprepared_revisions():
            self.say(_("Preparing the lists for the public site…"))
        prepare_arrays()
        address = settings.SITE_URL or f"http://127.0.0.1:{port}"
        first_page = self.welcome(address)
        self.say(
            _("Serving at %(address)s/ from %(home)s. Stop with Ctrl+C.")
            % {"address": address, "home": settings.HOME}
        )
        self.stdout.flush()
        if first_page and not no_browser and sys.stdout.isatty() and _has_screen():
            threading.Timer(2, webbrowser.open, [first_page]).start()
        start_runners()
        run_server(host, port, processes)

    def migrate(self) -> None:
        """Applies any new migrations, after backing up an office that holds data."""
        if applied_migrations() != shipped_migrations():
            if holds_data():
                back_up_before_migrating()
            self.say(_("Setting up the database…"))
            call_command("migrate", verbosity=0, interactive=False)
        do_owed_rebuilds()  # The last upgrade may have been interrupted.

    def welcome(self, address: str) -> str | None:
        """Says what a user needs in order to begin. Returns the page to open, if any."""
        path = first_officer_path()
        if not path:
            return None
        self.say(
            _("This office has no account yet. Open this link to create the national officer:")
        )
        self.stdout.write(address + path)
        return address + path


def _has_screen() -> bool:
    """Returns whether there is a display. Without one, a text browser would take the terminal."""
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
