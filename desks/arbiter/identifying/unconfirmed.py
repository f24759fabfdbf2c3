"""The answers that are on the page, unconfirmed, when the arbiter turns to search the register.

They wait in the session, so they end with the log-in. They hold for one edit of one version.
"""

from collections.abc import Mapping

from django.http import HttpRequest

from desks.arbiter.identifying.answers import UNREGISTERED_KINDS, EntrantAnswer
from desks.arbiter.identifying.questions import EntrantQuestion

SESSION_KEY = "unconfirmed_answers"
FOR_ALL = "all"  # Stands for a start number in the fields that hold for every newcomer.
TYPED_FIELDS = [field for field in EntrantAnswer._fields if field != "error"]


class UnconfirmedAnswers:
    """One draft's unconfirmed answers, by start number."""

    def __init__(self, request: HttpRequest, stamp: str) -> None:
        self.request = request
        saved = request.session.get(SESSION_KEY, {})
        is_current = saved.get("stamp") == stamp
        self.typed: dict[str, dict[str, str]] = saved["typed"] if is_current else {}

    def keep_posted(self, stamp: str) -> None:
        """Remembers the posted page's answers. A match that was unticked has a blank choice."""
        data = self.request.POST
        for no in self._posted_numbers():
            names = {field: f"{field}-{no}" for field in TYPED_FIELDS}
            sent = {field: str(data[name]) for field, name in names.items() if name in data}
            self.typed[no] = self.typed.get(no, {}) | {"choice": ""} | sent
        self._save(stamp)

    def drop_posted(self, new_stamp: str) -> None:
        """Forgets the posted page's answers, once they are confirmed, and keeps the others."""
        for no in self._posted_numbers():
            self.typed.pop(no, None)
        self._save(new_stamp)

    def for_all(self) -> Mapping[str, str]:
        return self.typed.get(FOR_ALL, {})

    def fill_in(self, question: EntrantQuestion) -> EntrantQuestion:
        """Returns the question with its unconfirmed answer, if it has one."""
        typed = self.typed.get(str(question.identity.entrant.no))
        if typed is None:
            return question
        answer = question.answer._replace(**typed)  # type: ignore[arg-type]
        offered = [*UNREGISTERED_KINDS, *(option.summary.key for option in question.options)]
        if answer.choice not in offered:
            answer = answer._replace(choice="")
        return question._replace(answer=answer)

    def _posted_numbers(self) -> list[str]:
        return self.request.POST.get("asked", "").split()

    def _save(self, stamp: str) -> None:
        if self.typed:
            self.request.session[SESSION_KEY] = {"stamp": stamp, "typed": self.typed}
        else:
            self.request.session.pop(SESSION_KEY, None)
