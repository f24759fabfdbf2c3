"""The `reset_login` command."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.actors import COMMAND_LINE
from accounts.models import User
from accounts.people import reset_login
from common.commands import OfficeCommand
from common.findings import Refusal, text


class Command(OfficeCommand):
    help = _(
        "Ends a user's password, two-step log-in and tokens, "
        "and prints a link that sets a new password."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first()
        if not user:
            raise Refusal(text("There is no account called %(user)s.", user=username))
        self.stdout.write(settings.SITE_URL + reset_login(COMMAND_LINE, user))
