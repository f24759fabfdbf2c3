"""The tables of sign-offs, corrections and queries."""

from publication.models.lists import Correction, CorrectionJob, Erratum, SignOff
from publication.models.queries import Query

__all__ = ["Correction", "CorrectionJob", "Erratum", "Query", "SignOff"]
