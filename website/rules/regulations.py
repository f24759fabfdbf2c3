"""Which words and tables belong to which rulebook."""

from collections.abc import Sequence
from typing import NamedTuple

from rating_engine.rulebook import Rulebook
from ratings.explanations.steps import cite, reason
from website.rules import tables
from website.rules.parts import Rule, Table
from website.rules.texts import amateur, common, draughts, local


class Regulation(NamedTuple):
    name: str  # As published.
    rules: Sequence[Rule]
    tables: Sequence[Table] = ()


REGULATIONS = {
    "draughts": Regulation(
        "中国国际跳棋协会棋手等级分制度实施办法", draughts.RULES, tables.DRAUGHTS
    ),
    "amateur": Regulation("中国国际象棋协会业余棋手等级分实施条例", amateur.RULES, tables.AMATEUR),
    "local": Regulation("国际象棋地方等级分制实施细则", local.RULES, tables.LOCAL),
}


def regulation_of(rulebook: Rulebook) -> Regulation:
    return REGULATIONS.get(rulebook.regulation) or Regulation("", _cited_rules(rulebook))


def _cited_rules(rulebook: Rulebook) -> list[Rule]:
    """For a rulebook that has no text here: the sentences of its explanations, under the rules that they cite."""
    sentences: dict[str, list[str]] = {}
    for code in rulebook.articles:
        if citation := cite(rulebook, code):
            sentences.setdefault(citation.rule, []).append(reason(rulebook, code) or str(citation))
    shared = {rule.code for rule in common.RULES}
    return [Rule(code, "", text) for code, text in sentences.items() if code not in shared]
