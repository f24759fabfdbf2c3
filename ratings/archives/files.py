"""Gathers an archive's result files from files, folders and zips."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath

from common.findings import Refusal, refusals_about, text
from common.spreadsheets.reading import MEGABYTE, check_size, read_bytes
from tournaments.formats import MAX_REPORT_BYTES
from tournaments.submissions.sources import OriginalFile

MOST_FILES = 5000
MOST_BYTES = 500 * MEGABYTE
_NAME_IS_UTF8 = 0x800  # A zip member's flag.
# What an operating system or an open workbook leaves in a folder.
_LITTER = re.compile(r"\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$", re.IGNORECASE)


def files_at(paths: Sequence[Path], leaving_out: Path) -> list[OriginalFile]:
    """Returns the files at those paths, each named from the folder or zip that was given.

    `leaving_out` is the plan, which may lie in one of the folders.
    """
    return unpack(_read_paths(paths, leaving_out.resolve()))


def unpack(uploads: Iterable[OriginalFile]) -> list[OriginalFile]:
    """Returns the files, with each zip's own in its place. Refuses an archive past the limits."""
    files: dict[str, OriginalFile] = {}
    size = 0
    for upload in uploads:
        is_zip = upload.name.lower().endswith(".zip")
        for file in _members(upload) if is_zip else [upload]:
            size += len(file.data)
            if len(files) >= MOST_FILES or size > MOST_BYTES:
                message = text(
                    "An archive holds at most %(files)s files and %(size)s MB. Load it in parts.",
                    files=MOST_FILES,
                    size=MOST_BYTES // MEGABYTE,
                )
                raise Refusal(message)
            name = _unused_name(file.name, files)
            files[name] = OriginalFile(name, file.data)
    if not files:
        raise Refusal(text("The archive holds no files."))
    return list(files.values())


def _unused_name(name: str, taken: dict[str, OriginalFile]) -> str:
    """Puts a second file of one name in a numbered folder, since a plan knows files by name."""
    unused = name
    copy = 1
    while unused in taken:
        copy += 1
        unused = f"{copy}/{name}"
    return unused


def _read_paths(paths: Sequence[Path], leaving_out: Path) -> Iterator[OriginalFile]:
    for path in paths:
        if not path.is_dir():
            yield OriginalFile(path.name, read_bytes(path))
            continue
        for inner in sorted(path.rglob("*")):
            name = inner.relative_to(path).as_posix()
            if inner.is_file() and not is_litter(name) and inner.resolve() != leaving_out:
                yield OriginalFile(name, read_bytes(inner))


def _members(upload: OriginalFile) -> Iterator[OriginalFile]:
    """Yields a zip's files, cut off just past the size that a reader would refuse."""
    with refusals_about(upload.name):
        check_size(upload.data)
        try:
            with zipfile.ZipFile(BytesIO(upload.data)) as archive:
                for member in sorted(archive.infolist(), key=_member_name):
                    name = _member_name(member)
                    if not member.is_dir() and not is_litter(name):
                        with archive.open(member) as file:
                            yield OriginalFile(name, file.read(MAX_REPORT_BYTES + 1))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as cause:
            message = text("The zip is damaged or has a password. Unpack it, and give the folder.")
            raise Refusal(message) from cause


def _member_name(member: zipfile.ZipInfo) -> str:
    """Chinese Windows writes names in GBK, and macOS in UTF-8, without saying so."""
    if not member.flag_bits & _NAME_IS_UTF8:
        for encoding in ("utf-8", "gb18030"):
            with suppress(UnicodeError):
                return member.orig_filename.encode("cp437").decode(encoding)
    return member.filename


def is_litter(name: str) -> bool:
    return any(_LITTER.match(part) for part in PurePosixPath(name).parts if part != "..")
