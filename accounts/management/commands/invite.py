"""The `invite` command."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.invitations import invite
from accounts.models import Permission, User
from accounts.people import Grant
from accounts.places.authorities import find_authority
from common.commands import OfficeCommand
from rating_engine import RULEBOOKS


class Command(OfficeCommand):
    help = _("Prints a link with which one person creates an account.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        staff = [User.Role.ARBITER.value, User.Role.OFFICER.value]
        parser.add_argument("--role", choices=staff, default=User.Role.ARBITER)
        parser.add_argument(
            "--authority", default="", help=_("Such as 广东/深圳. Blank is the national office.")
        )
        parser.add_argument(
            "--system", action="append", choices=RULEBOOKS, help=_("may be repeated (default: all)")
        )
        parser.add_argument(
            "--permission",
            action="append",
            choices=Permission.values,
            help=_("may be repeated (default: all)"),
        )

    def handle(self, *args: Any, name: str, role: str, authority: str, **options: Any) -> None:
        permissions = options["permission"] or Permission.values
        grant = Grant(
            role=role,
            authority=find_authority(authority),
            systems=options["system"] or list(RULEBOOKS),
            all_systems=not options["system"],
            permissions=permissions if role == User.Role.OFFICER else (),
        )
        path = invite(COMMAND_LINE, name, email="", grant=grant)
        self.stdout.write(settings.SITE_URL + path)
