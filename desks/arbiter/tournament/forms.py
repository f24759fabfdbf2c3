"""The form for the facts that are typed once for all of a tournament's drafts."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.actors import Actor
from desks.arbiter.forms import EventFactsForm
from tournaments.display.facts import FACT_LABELS
from tournaments.models import Submission
from tournaments.report import Report
from tournaments.submissions.facts import REQUESTS


class TournamentFactsForm(EventFactsForm):
    """A fact on which the drafts differ starts blank, and each keeps its own unless it is typed."""

    def __init__(self, actor: Actor, drafts: Sequence[Submission], data: Any = None) -> None:
        alike: dict[str, Any] = {}
        for fact in FACT_LABELS:
            values = {getattr(draft.report, fact) for draft in drafts}
            if len(values) == 1:
                alike[fact] = values.pop()
        alike["name"] = drafts[0].section.tournament.name or None
        rulebooks = [draft.section.rulebook for draft in drafts]
        super().__init__(actor, rulebooks, Report(**alike), data)
        self.leave_out(REQUESTS)
        for fact in self.fields.keys() - alike.keys():
            self.fields[fact].help_text = _(
                "The sections differ. Leave it, and each keeps its own."
            )

    def changes(self) -> dict[str, Any]:
        return {fact: value for fact, value in self.facts().items() if fact in self.changed_data}
