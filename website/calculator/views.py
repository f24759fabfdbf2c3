"""The calculator's page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from rating_engine import RULEBOOKS
from rating_engine.values import WIN
from ratings.explanations import explain_result
from tournaments.amendments import timeline_of
from website.caching import public_page
from website.calculator.forms import CalculatorForm
from website.calculator.what_if import WhatIf, predict


@public_page
def calculator(request: HttpRequest) -> HttpResponse:
    """Shows the form, and the answer once there is a score: a player's page fills in the rest."""
    system = request.GET.get("system") or next(iter(RULEBOOKS))
    if system not in RULEBOOKS:
        raise Http404
    form = CalculatorForm(timeline_of(system), request.GET if "score" in request.GET else None)
    form.initial = request.GET.dict()
    context: dict[str, Any] = {"form": form, "rulebook": form.rulebook, "systems": RULEBOOKS}
    if form.is_valid():
        context |= _answer(form.question(), form.cleaned_data["score"])
    return render(request, "site/calculator.html", context)


def _answer(question: WhatIf, halves: int) -> dict[str, Any]:
    """Returns the answer for this score, beside a ladder of every other."""
    today = timezone.localdate()
    top_score = WIN * len(question.opponents)
    predictions = {score: predict(question, score, today) for score in range(top_score, -1, -1)}
    with_wins_first = predictions[halves].outcomes[-1]
    working = explain_result(question.timeline.on(today), with_wins_first.result, names={})
    return {
        "answer": predictions[halves],
        "ladder": list(predictions.values()),
        "working": working._replace(games=(), left_out=()),
        "is_first": with_wins_first.result.change is None,
    }
