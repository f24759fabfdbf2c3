"""The command-line options of every command that imports players."""

from argparse import ArgumentParser

from django.utils.translation import gettext as _

from common.spreadsheets.encodings import add_encoding_option


def add_import_options(parser: ArgumentParser) -> None:
    add_table_options(parser)
    parser.add_argument(
        "--rename", action="store_true", help=_("let a known number take another name or sex")
    )


def add_table_options(parser: ArgumentParser) -> None:
    """Adds the file, and the options that say how to read it."""
    parser.add_argument("file", help=_("a CSV, xlsx or xls file"))
    parser.add_argument(
        "--id-prefix",
        default="",
        metavar="TEXT",
        help=_("put this before every number in the file"),
    )
    add_reading_options(parser)


def add_reading_options(parser: ArgumentParser) -> None:
    """Adds the options that find the table in a file."""
    add_encoding_option(parser)
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADER=FIELD",
        help=_(
            "read the column with that header as this field, such as 会员证=id; may be repeated"
        ),
    )
    parser.add_argument(
        "--sheet", default="", metavar="NAME", help=_("read only this sheet of a workbook")
    )
