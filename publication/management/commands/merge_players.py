"""The `merge_players` command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from common.findings import Refusal, text
from players.models import Player
from publication.corrections.command import CorrectionCommand
from publication.corrections.merges import merge_of
from publication.corrections.requests import Merge, Request, Unmerge


class Command(CorrectionCommand):
    help = _("Joins two records of one person, and revises the lists that this changes.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("keep", metavar="KEEP")
        parser.add_argument("drop", metavar="DROP")
        parser.add_argument(
            "--waive", metavar="REASON", help=_("accepted as for correct; a merge needs none")
        )
        parser.add_argument(
            "--undo", action="store_true", help=_("undo the merge of these two records")
        )
        super().add_arguments(parser)

    def build_request(self, options: dict[str, Any]) -> Request:
        keep = options["keep"]
        drop = options["drop"]
        if not options["undo"]:
            return Merge(keep=keep, drop=drop)
        dropped = Player.objects.filter(number=drop, merged_into__number=keep).first()
        merge = merge_of(dropped) if dropped else None
        if merge is None:
            raise Refusal(text("%(drop)s has not been merged into %(keep)s.", drop=drop, keep=keep))
        return Unmerge(correction=merge.pk)
