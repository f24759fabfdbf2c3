"""The rating engine: exact and pure, with no Django, clock or database.

Scores are in *halves* (a win is 2, a draw 1) whatever a system prints. Expectations and changes
are in hundredths. Codes such as G5 or D7 are those of docs/rules.md, and numbers such as 5(2) are
articles of the regulation.
"""

from rating_engine.rulebooks import RULEBOOKS
from rating_engine.rulebooks.amateur.parameters import TITLES

__all__ = ["RULEBOOKS", "TITLES"]
