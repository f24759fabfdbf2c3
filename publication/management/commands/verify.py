"""The `verify` command."""

from typing import Any

from django.utils.translation import gettext as _

from common.commands import OfficeCommand
from common.db.snapshots import snapshot
from common.findings import Refusal, text
from publication.verification import verify
from ratings.models import Approval, RatingList


class Command(OfficeCommand):
    help = _("Recalculates all history from the games, and fails if anything stored differs.")

    def handle(self, *args: Any, **options: Any) -> None:
        with snapshot():
            findings = verify(self.progress(_("Lists")))
            counts = {"lists": RatingList.objects.count(), "events": Approval.objects.count()}
        if findings:
            raise Refusal(text("The stored history differs from what the games give."), findings)
        self.stdout.write(_("%(lists)s lists and %(events)s events agree with the games.") % counts)
