"""The sentences that several readers use."""

from common.findings import Text, text

SCALES = {1: "1–½–0", 2: "2–1–0"}  # By the points for a win.


def other_scale(scale: int, own_scale: int) -> Text:
    return text(
        "The table scores a game %(scale)s, and was read so. This system's own scale is %(own)s: "
        "check that it is the right system.",
        scale=SCALES[scale],
        own=SCALES[own_scale],
    )


def not_a_result(printed: str, example: str) -> Text:
    return text(
        "“%(cell)s” is not a result. Write it as in “%(example)s”; if the spreadsheet changed it "
        "to a date or a formula, format the column as text first.",
        cell=printed[:40],
        example=example,
    )


def needs_start_number() -> Text:
    return text("Each player needs a different start number.")


def left_out(cause: Text) -> Text:
    return text("%(cause)s It was left out.", cause=cause)
