"""The sentences that several readers use."""

from common.findings import Text, text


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
