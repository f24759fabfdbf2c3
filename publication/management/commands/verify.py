from typing import Any

from django.utils.translation import gettext as _

from publication.verification import verify
from ratings.models import Approval, RatingList
from ratings_office.commands import OfficeCommand
from ratings_office.findings import Refusal, text
from ratings_office.snapshots import snapshot


class Command(OfficeCommand):
    help = _("Recalculates all history from the games, and fails if anything stored differs.")

    def handle(self, *args: Any, **options: Any) -> None:
        with snapshot():
            differences = verify(self.progress(_("Lists")))
            counts = {"lists": RatingList.objects.count(), "events": Approval.objects.count()}
        if differences:
            raise Refusal(text("The stored history differs from what the games give."), differences)
        self.stdout.write(_("%(lists)s lists and %(events)s events agree with the games.") % counts)
