"""Lets the user say how a text file is encoded, on a page or on the command line."""

import codecs
from argparse import ArgumentParser

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.findings import Refusal, text

ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": _("GBK (Simplified Chinese)"),
    "big5": _("Big5 (Traditional Chinese)"),
    "utf-16": "UTF-16",
    "cp1252": _("Windows-1252 (Western European)"),
    "cp1250": _("Windows-1250 (Central European)"),
    "cp1251": _("Windows-1251 (Cyrillic)"),
}
# GB18030 holds all of these, and programs that claim one often write more.
_WIDER = {"gbk": "gb18030", "gb2312": "gb18030", "utf-8-sig": "utf-8", "iso8859-1": "cp1252"}


def encoding_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Encoding of a text file"),
        choices={"": _("Automatic")} | ENCODINGS,
        required=False,
        help_text=_("Choose one if the names come out garbled."),
    )


def add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_usual_name,
        choices=ENCODINGS,
        help=gettext("a text file's encoding, if the names come out garbled; gbk means gb18030"),
    )


def parse_encoding(name: str) -> str:
    """Returns an encoding's key in `ENCODINGS`, or refuses one that is not offered."""
    encoding = _usual_name(name) if name.isprintable() else name
    if encoding not in ENCODINGS:
        raise Refusal(text("The encoding must be one of %(names)s.", names=", ".join(ENCODINGS)))
    return encoding


def _usual_name(name: str) -> str:
    """Returns an encoding's key in `ENCODINGS`, whichever of its names was typed."""
    try:
        codec = codecs.lookup(name).name
    except LookupError:
        return name
    return _WIDER.get(codec, codec)
