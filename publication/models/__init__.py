"""The tables of sign-offs, corrections, queries and filings."""

from publication.models.filings import Filing
from publication.models.lists import Correction, CorrectionJob, Erratum, SignOff
from publication.models.queries import Query

__all__ = ["Correction", "CorrectionJob", "Erratum", "Filing", "Query", "SignOff"]
