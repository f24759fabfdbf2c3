"""The `demo` command."""

import secrets

from django.conf import settings
from django.utils.translation import gettext as _

from common.findings import Refusal, text
from operations.demo.families import make_family_card
from operations.demo.federation import fill_office
from operations.management.commands import serve


class Command(serve.Command):
    help = _("Serves a throw-away office, filled with an invented federation.")

    def migrate(self) -> None:
        if not settings.IS_DEMO:  # The entry point sets it, along with a throw-away home.
            raise Refusal(
                text(
                    "Start the demo as `ratings-office demo`, so that it has an office of its own."
                )
            )
        super().migrate()

    def welcome(self, address: str) -> serve.Welcome:
        self.say(_("Inventing a federation…"))
        password = f"demo-{secrets.token_hex(3)}"
        lines = [
            f"{user.username:10} {password}  {user.get_role_display()}, {user.authority}"
            for user in fill_office(password)
        ]
        label = _("A family's private link:")
        lines.append(f"{label} {address}{make_family_card().path}")
        advice = _(
            "Everything in it is invented, and is thrown away when you stop. Log in at /desk/ as:"
        )
        return serve.Welcome(advice, lines, first_page=f"{address}/")
