"""The `serve` command."""

import os
import sys
import webbrowser
from argparse import ArgumentParser
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.utils.translation import gettext as _

from accounts.invitations import first_officer_path
from common.commands import OfficeCommand
from common.db.migration_state import applied_migrations, shipped_migrations
from operations.backups.archive import holds_data
from operations.housekeeping import back_up_before_migrating
from operations.runners import start_runners
from operations.serving import require_free_port, run_server, when_listening
from operations.upgrades.owed import do_owed_rebuilds
from ratings.arrays.upkeep import prepare_arrays, unprepared_revisions


class Welcome(NamedTuple):
    advice: str
    lines: list[str]  # For standard output.
    first_page: str  # For the browser.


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
        welcome = self.welcome(address)
        when_listening(host, port, partial(self.announce, address, welcome, no_browser))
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

    def welcome(self, address: str) -> Welcome | None:
        """Returns what a user needs in order to begin, if anything."""
        path = first_officer_path()
        if not path:
            return None
        advice = _("This office has no account yet. Open this link to create the national officer:")
        return Welcome(advice, lines=[address + path], first_page=address + path)

    def announce(self, address: str, welcome: Welcome | None, no_browser: bool) -> None:
        """Prints the links. Call it when they work."""
        if welcome:
            self.say(welcome.advice)
            self.stdout.write("\n".join(welcome.lines))
            self.stdout.flush()
        self.say(
            _("Serving at %(address)s/ from %(home)s. Stop with Ctrl+C.")
            % {"address": address, "home": settings.HOME}
        )
        if welcome and not no_browser and sys.stdout.isatty() and _has_screen():
            webbrowser.open(welcome.first_page)


def _has_screen() -> bool:
    """Returns whether there is a display. Without one, a text browser would take the terminal."""
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
