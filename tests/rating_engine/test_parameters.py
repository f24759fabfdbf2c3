import pytest

from rating_engine import RULEBOOKS
from ratings.explanations import explain_result
from ratings.explanations.steps import sentence_for
from tests.rating_engine.office import Office, card, ks, listed

every_rulebook = pytest.mark.parametrize("rulebook", RULEBOOKS.values(), ids=RULEBOOKS)


@every_rulebook
def test_every_parameter_cites_its_article(rulebook):
    for name in rulebook.parameters.__struct_fields__:
        assert rulebook.declarations[name].kind.article, name


@every_rulebook
def test_every_default_is_allowed_and_reads_back_as_it_is_shown(rulebook):
    values = rulebook.parse_settings(map("=".join, rulebook.parameters.shown().items()))
    assert values == {name: each.default for name, each in rulebook.declarations.items()}
    assert rulebook.amended(**values).parameters == rulebook.parameters


@every_rulebook
def test_every_sentence_quotes_only_parameters_that_its_rulebook_has(rulebook):
    for code in rulebook.clauses:
        assert "%(" not in sentence_for(rulebook, code)


def test_the_calculation_and_its_words_follow_amended_parameters(monkeypatch):
    amended = RULEBOOKS["chess-local"].amended(k=20, k_new=40, new_games=10, cap=400)
    monkeypatch.setitem(RULEBOOKS, "chess-local", amended)
    result = Office("chess-local", 1950, {1: listed(1500, games=9)}).rate(card(1, "WL"))[1]
    assert ks(result) == [(40, 1), (20, 1)]
    assert result.change == 40 * (100 - 8) + 20 * (0 - 8)  # Table 2 gives .08 for −400.
    working = "\n".join(explain_result(RULEBOOKS["chess-local"], result, {}).lines())
    assert "more than 400 counts as 400" in working
    assert "first 10 rated games" in working


def test_amending_leaves_the_original_as_it_was():
    original = RULEBOOKS["draughts-64"]
    amended = original.amended(deadline_days=5)
    assert (amended.system, amended.deadline_days, original.deadline_days) == ("draughts-64", 5, 10)
