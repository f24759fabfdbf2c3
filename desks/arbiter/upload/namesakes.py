"""Asks whether namesakes in the stages of one event are the same person."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict

from tournaments.formats.stage_roster import NamesakeQuestion, StageEntry
from tournaments.formats.stages import JoinedStages, join_stages
from tournaments.report import Report

ANSWER_FIELD = re.compile(r"same-(?P<stage>\d{1,3})-(?P<no>\d{1,6})", re.ASCII)
ANSWER = re.compile(r"\d{1,9}", re.ASCII)


class NamesakePage(NamedTuple):
    """One stage's questions. Its answers decide whom the later stages' entrants could be."""

    stage: int
    answered_before: list[NamesakeQuestion]
    questions: list[NamesakeQuestion]


def join_as_answered(reports: Sequence[Report], data: QueryDict) -> JoinedStages:
    """Joins the stages with the posted answers."""
    answers = {}
    for name, value in data.dict().items():
        field = ANSWER_FIELD.fullmatch(name)
        if field and ANSWER.fullmatch(str(value)):
            answers[StageEntry(int(field["stage"]), int(field["no"]))] = int(str(value))
    joined = join_stages(reports, answers)
    if "rest_are_same" not in data:
        return joined
    for question in joined.questions:
        was_shown = str(question.entry.stage) == data["rest_are_same"]
        if was_shown and _has_one_reading(question, reports):
            answers.setdefault(question.entry, question.candidates[0].player.no)
    return join_stages(reports, answers)


def next_page(questions: Sequence[NamesakeQuestion]) -> NamesakePage | None:
    """Returns the questions of the first stage that has an open one."""
    open_stages = [question.entry.stage for question in questions if question.answer is None]
    if not open_stages:
        return None
    stage = min(open_stages)
    return NamesakePage(
        stage=stage,
        answered_before=[question for question in questions if question.entry.stage < stage],
        questions=[question for question in questions if question.entry.stage == stage],
    )


def _has_one_reading(question: NamesakeQuestion, reports: Sequence[Report]) -> bool:
    """Tells whether the name is on each side once, and the files give no sign of two people."""
    entrant = question.entrant
    stage_names = [each.name for each in reports[question.entry.stage - 1].players]
    if len(question.candidates) > 1 or stage_names.count(entrant.name) > 1:
        return False
    for field in ("club", "region", "birth_date"):
        own = getattr(entrant, field)
        earlier = getattr(question.candidates[0].player, field)
        if own and earlier and own != earlier:
            return False
    return True
