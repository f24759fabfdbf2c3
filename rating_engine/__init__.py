"""The rating engine: exact and pure, on the standard library alone.

Scores are in *halves* (a win is 2, a draw 1) whatever a system prints. Expectations and changes are in hundredths.
Codes such as G5 or D7 are those of docs/rules.md; numbers such as 5(2) are articles of the regulation.
"""

from rating_engine.rulebooks import RULEBOOKS
from rating_engine.rulebooks.amateur import TITLES

__all__ = ["RULEBOOKS", "TITLES"]
