"""Finds a "name" that cannot be one, which shows that a file was read wrongly."""

import re

from common.findings import Text, text

_WESTERN = bytes(range(0x80, 0x100)).decode("cp1252", errors="ignore")
_SIGNS = "".join(sign for sign in _WESTERN if not sign.isalpha() and sign not in "·•‘’´“”–—\xa0")
_GARBLED = re.compile(
    # A Chinese character read as Windows-1252 is two Western ones, or one and an ASCII letter.
    rf"[{_WESTERN}]{{4}}|^[{_WESTERN}]{{3}}\S{{0,5}}$"
    rf"|[{_WESTERN}][{_SIGNS}µªº]|[{_SIGNS}µªº][{_WESTERN}]"
    # An accented letter read as GBK takes the next letter with it, as in M黮ler.
    r"|[A-Za-z][\u4e00-\u9fff][a-z]"
    r"|\ufffd|锟斤拷|\?\?"
)
_RESULT_OR_FIGURE = re.compile(
    r"[0-9]+ ?[wbs:] ?[-+=½012wdl]|[-+=][wb][0-9]+|[-+=]?[0-9½][-0-9½.,:/* ]*|[-+=*]+",
    re.IGNORECASE,
)


def find_name_fault(name: str) -> Text | None:
    """Returns the likely cause, if the text cannot be a name."""
    if _GARBLED.search(name):
        return text(
            "“%(value)s” cannot be a name: the file was read or saved in the wrong encoding. "
            "Choose its encoding, such as GBK, on the upload page or with --encoding.",
            value=name[:40],
        )
    if _RESULT_OR_FIGURE.fullmatch(name):
        return text(
            "“%(value)s” cannot be a name: the row's cells may have shifted. "
            "Check that each stands under its own header.",
            value=name[:40],
        )
    return None
