"""Puts the engine's results into words, in the active language. Nothing is calculated here."""

from ratings.explanations.entries import explain_entry
from ratings.explanations.outlooks import explain_outlook
from ratings.explanations.results import explain_result
from ratings.explanations.steps import Explanation

__all__ = ["Explanation", "explain_entry", "explain_outlook", "explain_result"]
