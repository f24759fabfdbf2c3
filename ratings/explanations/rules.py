"""A system's rules in words, with the figures and readings of its rulebook."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext

from rating_engine.rulebook import Rulebook
from rating_engine.wording import Paragraph, Rule, Where, WhereSet
from ratings.explanations.steps import with_figures


def worded_rules(rulebook: Rulebook, rules: Iterable[Rule]) -> list[Rule]:
    """Returns the rules in the reader's language, with only the paragraphs that hold."""
    return [
        Rule(
            code=rule.code,
            title=gettext(rule.title),
            text=list(_worded(rulebook, rule.text)),
            readings=list(_worded(rulebook, rule.readings)),
        )
        for rule in rules
    ]


def _worded(rulebook: Rulebook, paragraphs: Iterable[Paragraph]) -> Iterator[str]:
    for each in paragraphs:
        if isinstance(each, str):
            yield with_figures(rulebook, each)
        elif _holds(rulebook, each):
            yield with_figures(rulebook, each.paragraph)


def _holds(rulebook: Rulebook, condition: Where | WhereSet) -> bool:
    value = getattr(rulebook.parameters, condition.name, None)
    return value == condition.value if isinstance(condition, Where) else value is not None
