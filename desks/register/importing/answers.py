"""Carries an officer's answers about an opening list's rows from one step to the next."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.exceptions import BadRequest
from django.http import QueryDict

from ratings.opening.identifying import NEW_PLAYER, RowAnswers, RowQuestion

QUESTIONS_AT_ONCE = 200  # Django takes 1,000 fields in a form.


def read_answers(data: QueryDict) -> RowAnswers:
    """Returns the earlier pages' answers, which share one field, together with this page's."""
    on_this_page = {
        name.removeprefix("row_"): data[name] for name in data if name.startswith("row_")
    }
    try:
        earlier = msgspec.json.decode(data.get("answers", "{}"), type=dict[int, str])
        latest = msgspec.convert(on_this_page, dict[int, str], str_keys=True)
    except msgspec.DecodeError as cause:
        raise BadRequest from cause
    return RowAnswers(by_row=earlier | latest, confirm_rest="confirm_rest" in data, ask_sure=True)


def answer_fields(answers: RowAnswers) -> dict[str, str]:
    """Returns the hidden fields from which `read_answers` gets these answers back."""
    fields = {"answers": msgspec.json.encode(answers.by_row).decode()}
    if answers.confirm_rest:
        fields["confirm_rest"] = "on"
    return fields


def questions_context(questions: Sequence[RowQuestion]) -> dict[str, Any]:
    """Returns one page of questions, the doubtful ones first."""
    in_order = sorted(questions, key=_certainty)
    later = in_order[QUESTIONS_AT_ONCE:]
    return {
        "questions": in_order[:QUESTIONS_AT_ONCE],
        "later": len(later),
        "later_fitting": sum(question.match.only_fit is not None for question in later),
        "new_player": NEW_PLAYER,
    }


def _certainty(question: RowQuestion) -> int:
    return bool(question.match.only_fit) + bool(question.match.sure)
