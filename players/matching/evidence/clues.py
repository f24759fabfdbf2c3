"""The clues to whether two profiles are one person: what each weighs, and its words."""

from collections.abc import Set
from enum import IntEnum, auto

from common.findings import Text, text


class Clue(IntEnum):
    """Clues are shown in this order."""

    SAME_NAME = auto()
    SAME_SOUND = auto()
    NEAR_NAME = auto()
    OTHER_NAME = auto()
    SETTLED = auto()
    SAME_ID = auto()
    SAME_BIRTH_DATE = auto()
    SAME_CLUB = auto()
    SAME_BIRTH_YEAR = auto()
    SEX_FITS = auto()
    AGE_FITS = auto()
    OTHER_CLUB = auto()
    OTHER_SCHOOL = auto()
    OTHER_REGION = auto()
    PLAYS_FAR_UP = auto()
    OTHER_ID = auto()
    OTHER_SEX = auto()
    OTHER_BIRTH = auto()
    TOO_OLD = auto()
    TWO_SCHOOLS = auto()
    SAME_DAY = auto()
    SAME_SECTION = auto()


WORDS = {
    Clue.SAME_NAME: text("The name is the same."),
    Clue.SAME_SOUND: text("The name sounds the same."),
    Clue.NEAR_NAME: text("The name is nearly the same."),
    Clue.OTHER_NAME: text("The name is different."),
    Clue.SETTLED: text("This entrant has been identified already."),
    Clue.SAME_ID: text("The number or ID is the same."),
    Clue.SAME_BIRTH_DATE: text("The birth date is the same."),
    Clue.SAME_CLUB: text("The school or club is the same."),
    Clue.SAME_BIRTH_YEAR: text("The birth year is the same."),
    Clue.SEX_FITS: text("The sex fits."),
    Clue.AGE_FITS: text("The age fits the section."),
    Clue.OTHER_CLUB: text("This player has not been seen with this school or club."),
    Clue.OTHER_SCHOOL: text("This player is known at another school."),
    Clue.OTHER_REGION: text("This player is from another region."),
    Clue.PLAYS_FAR_UP: text("This player is much younger than the section's age limit."),
    Clue.OTHER_ID: text("The FIDE or FMJD ID is different."),
    Clue.OTHER_SEX: text("The sex does not fit."),
    Clue.OTHER_BIRTH: text("The birth is different."),
    Clue.TOO_OLD: text("This player is too old for the section."),
    Clue.TWO_SCHOOLS: text("The two schools take turns, which no move explains."),
    Clue.SAME_DAY: text("This player was in another section on the same day."),
    Clue.SAME_SECTION: text("This player is another entrant of the section."),
}

SUPPORTING = {Clue.SAME_ID, Clue.SAME_BIRTH_DATE, Clue.SAME_CLUB}
# One of these happens to many children. Two at once, with nothing in support, mean a namesake.
DOUBTFUL = {Clue.OTHER_SCHOOL, Clue.OTHER_REGION, Clue.PLAYS_FAR_UP}
CONTRADICTING = {
    Clue.OTHER_ID,
    Clue.OTHER_SEX,
    Clue.OTHER_BIRTH,
    Clue.TOO_OLD,
    Clue.TWO_SCHOOLS,
    Clue.SAME_DAY,
    Clue.SAME_SECTION,
}


class Standing(IntEnum):
    """How likely it is that two profiles are one person."""

    RULED_OUT = 0
    POSSIBLE = 1  # Worth a question.
    LIKELY = 2  # Worth a question even beside someone who is sure.
    SURE = 3


def in_words(clues: Set[Clue]) -> list[Text]:
    return [WORDS[clue] for clue in sorted(clues)]


def weigh(clues: Set[Clue]) -> Standing:
    """Returns what the clues come to. A name alone is never sure."""
    is_supported = bool(clues & SUPPORTING)
    is_contradicted = bool(clues & CONTRADICTING)
    if Clue.OTHER_NAME in clues:
        return Standing.RULED_OUT
    if Clue.SAME_NAME not in clues:
        # A slip in the name explains one difference, but not a second.
        differs = is_contradicted or bool(clues & {Clue.OTHER_CLUB, *DOUBTFUL})
        if Clue.SAME_BIRTH_DATE in clues:
            differs = is_contradicted
        may_be_a_slip = is_supported or Clue.SAME_SOUND in clues
        return Standing.POSSIBLE if may_be_a_slip and not differs else Standing.RULED_OUT
    if not is_supported:
        is_namesake = is_contradicted or len(clues & DOUBTFUL) > 1
        return Standing.RULED_OUT if is_namesake else Standing.POSSIBLE
    if is_contradicted:
        return Standing.POSSIBLE  # The file or the register may be wrong.
    if clues & {Clue.SAME_ID, Clue.SAME_BIRTH_DATE}:
        return Standing.SURE  # Wherever the player has moved to.
    return Standing.LIKELY if clues & DOUBTFUL else Standing.SURE
