"""The answers that are on the page, unconfirmed, when the arbiter searches or the form is stale.

They wait in the session, so they end with the log-in. Each holds until its entrant is changed
or identified.
"""

from collections.abc import Mapping

from django.http import HttpRequest

from desks.arbiter.identifying.answers import SAME_AS, UNREGISTERED_KINDS, EntrantAnswer
from desks.arbiter.identifying.questions import EntrantQuestion
from desks.arbiter.pages import mark_of
from tournaments.entrants.links import identifying_facts
from tournaments.entrants.participants import Participant

SESSION_KEY = "unconfirmed_answers"
FOR_ALL = "all"  # Stands for a participant's key in the fields that hold for every newcomer.
TYPED_FIELDS = [field for field in EntrantAnswer._fields if field != "error"]


class UnconfirmedAnswers:
    """A page's unconfirmed answers, by the participant's key and a mark of the entrant."""

    def __init__(self, request: HttpRequest, participants: Mapping[int, Participant]) -> None:
        self.request = request
        self.keys = _keys_of(participants)
        saved = request.session.get(SESSION_KEY, {})
        self.typed: dict[str, dict[str, str]] = {
            key: saved[key] for key in self.keys.values() if key in saved
        }

    def keep_posted(self) -> None:
        """Remembers the posted page's answers. A match that was unticked has a blank choice."""
        data = self.request.POST
        for key in self._posted_keys():
            no = key.partition(":")[0]
            names = {field: f"{field}-{no}" for field in TYPED_FIELDS}
            sent = {field: str(data[name]) for field, name in names.items() if name in data}
            self.typed[key] = self.typed.get(key, {}) | {"choice": ""} | sent
        self._save()

    def drop_posted(self) -> None:
        """Forgets the posted page's answers, once they are confirmed, and keeps the others."""
        for key in self._posted_keys():
            self.typed.pop(key, None)
        self._save()

    def for_all(self) -> Mapping[str, str]:
        return self.typed.get(self.keys[FOR_ALL], {})

    def fill_in(self, question: EntrantQuestion) -> EntrantQuestion:
        """Returns the question with its unconfirmed answer, if it has one."""
        typed = self.typed.get(self.keys[str(question.key)])
        if typed is None:
            return question
        answer = question.answer._replace(**typed)  # type: ignore[arg-type]
        offered = [*UNREGISTERED_KINDS, *(option.summary.key for option in question.options)]
        offered += [f"{SAME_AS}{other.key}" for other in question.same_as]
        if answer.choice not in offered:
            answer = answer._replace(choice="")
        return question._replace(answer=answer)

    def _posted_keys(self) -> set[str]:
        return set(self.request.POST.get("asked", "").split()) & set(self.keys.values())

    def _save(self) -> None:
        if self.typed:
            self.request.session[SESSION_KEY] = self.typed
        else:
            self.request.session.pop(SESSION_KEY, None)


def _keys_of(participants: Mapping[int, Participant]) -> dict[str, str]:
    """Returns the session's key for each participant, and for FOR_ALL."""
    versions = sorted({participant.submission.pk for participant in participants.values()})
    keys = {FOR_ALL: f"{FOR_ALL}:{mark_of(versions)}"}
    for key, participant in participants.items():
        facts = identifying_facts(participant.identity.entrant)
        keys[str(key)] = f"{key}:{mark_of([participant.submission.pk, facts, participant.link])}"
    return keys
