"""The `recheck` command."""

from typing import Any

from django.utils.translation import gettext as _

from common.commands import OfficeCommand
from common.db.snapshots import snapshot
from publication.rechecking import find_doubtful_approvals


class Command(OfficeCommand):
    help = _("Lists the approved events that may need a correction. It changes nothing.")

    def handle(self, *args: Any, **options: Any) -> None:
        events = set()
        with snapshot():
            for approval, finding in find_doubtful_approvals():
                events.add(approval.pk)
                name = " ".join(approval.name.split())
                self.stdout.write(f"{approval.pk}\t{finding.code}\t{name}\t{finding}")
        self.say(_("Events to look at: %(count)s.") % {"count": len(events)})
