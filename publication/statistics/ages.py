"""The age groups that statistics use. Unlike a list's, each leaves out the ones below it."""

from django.utils.translation import gettext as _

AGE_LIMITS = (8, 10, 12, 14, 16, 18)
CHILDREN = [f"U{limit}" for limit in AGE_LIMITS]
ADULT = "adult"
UNKNOWN = "unknown"
AGE_BANDS = [*CHILDREN, ADULT, UNKNOWN]


def age_band(birth_year: int | None, year: int) -> str:
    """Returns the youngest group that a player belongs to in a year."""
    if birth_year is None:
        return UNKNOWN
    for limit, band in zip(AGE_LIMITS, CHILDREN, strict=True):
        if year - birth_year <= limit:
            return band
    return ADULT


def age_title(band: str) -> str:
    return {ADULT: _("19+"), UNKNOWN: _("Unknown")}.get(band, band)
