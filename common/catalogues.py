"""Compiles the Chinese catalogues, one for each area, and checks them against the source.

Run it as `python -m common.catalogues`. The wheel's build compiles them too, and has only Babel.
"""

import ast
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file, extract_python
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
LOCALE = "zh_Hans"
# Sentences that older versions stored in the database. The source no longer has them.
STORED_SENTENCES = "stored.po"
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": DEFAULT_KEYWORDS["gettext"],
    "gettext_noop": DEFAULT_KEYWORDS["gettext"],
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "npgettext_lazy": DEFAULT_KEYWORDS["npgettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
    "text": DEFAULT_KEYWORDS["gettext"],
}
PLACEHOLDER = re.compile(r"%\(\w+\)[-+.\d]*[a-z]|%[sd]|%|\{\w*\}")


class MessageKey(NamedTuple):
    context: str | None
    english: str

    def __str__(self) -> str:
        if self.context:
            return f"{self.english!r} (context {self.context!r})"
        return repr(self.english)


class Translation(NamedTuple):
    path: Path
    message: Message

    @property
    def key(self) -> MessageKey:
        return MessageKey(self.message.context, _forms(self.message.id)[0])

    @property
    def chinese(self) -> str:
        return _forms(self.message.string)[0]

    def has_same_placeholders(self) -> bool:
        """Chinese has one form, which stands for the English plural if there is one."""
        english = _forms(self.message.id)[-1]
        return _placeholders(self.chinese) == _placeholders(english)


def compile_catalogues(root: Path = ROOT) -> None:
    """Merges the catalogues into the one file that Django reads."""
    merged = Catalog(locale=LOCALE, fuzzy=False)
    for translation in _read_translations(root):
        message = translation.message
        merged.add(message.id, message.string, context=message.context)
    target = root / "locale" / LOCALE / "LC_MESSAGES" / "django.mo"
    target.parent.mkdir(exist_ok=True)
    temporary = target.with_name(f"{os.getpid()}.mo")
    with temporary.open("wb") as file:
        write_mo(file, merged)
    temporary.replace(target)


def find_problems(root: Path = ROOT) -> list[str]:
    """Returns a line for each string that is missing, unused, in conflict or mismatched."""
    used = _extract_strings(root)
    translated: dict[MessageKey, Translation] = {}
    problems = []
    for translation in _read_translations(root):
        path = translation.path
        key = translation.key
        first = translated.setdefault(key, translation)
        if translation.chinese != first.chinese:
            problems.append(
                f"{path}: conflict: {key} is {translation.chinese!r} here "
                f"and {first.chinese!r} in {first.path}"
            )
        if key not in used and path.name != STORED_SENTENCES:
            problems.append(f"{path}: unused: {key}")
        if not translation.has_same_placeholders():
            problems.append(f"{path}: placeholders differ: {key} is {translation.chinese!r}")
    for key, path in used.items():
        if key not in translated:
            problems.append(f"{path}: missing: {key}")
    return sorted(problems)


def _read_translations(root: Path) -> Iterator[Translation]:
    for path in sorted((root / "locale" / LOCALE).glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, locale=LOCALE)
        for message in catalogue:
            translation = Translation(path.relative_to(root), message)
            if message.id and translation.chinese:
                yield translation


def _forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Returns the singular, followed by the plural if there is one."""
    if isinstance(words, tuple | list):
        return tuple(words)
    return (words or "",)


def _placeholders(sentence: str) -> set[str]:
    return set(PLACEHOLDER.findall(sentence.replace("%%", "")))


def _extract_strings(root: Path) -> dict[MessageKey, Path]:
    """Returns every string that is marked for translation, with a file that has it."""
    paths = list((root / "templates").rglob("*.*"))
    for marker in root.glob("*/__init__.py"):
        if marker.parent.name != "tests":
            paths += marker.parent.rglob("*.py")
    strings = {}
    # Babel warns of an f-string even where it is only a value, as in `text("…", name=f"…")`.
    with redirect_stderr(io.StringIO()):
        for path in sorted(paths):
            methods = {".py": _extract_module, ".jinja": _extract_macros}
            method = methods.get(path.suffix, _extract_template)
            for _line, words, _comments, context in extract_from_file(method, path, KEYWORDS):
                strings[MessageKey(context, _forms(words)[0])] = path.relative_to(root)
    return strings


def _extract_module(fileobj: Any, *args: Any, **kwargs: Any) -> Any:
    """Babel's method for Python, with what is inside f-strings, which it misses on Python 3.11."""
    source = fileobj.read().decode()
    nodes = ast.walk(ast.parse(source, fileobj.name))
    inside = [ast.unparse(node.value) for node in nodes if isinstance(node, ast.FormattedValue)]
    code = "\n".join([source, *inside])
    return extract_python(io.BytesIO(code.encode()), *args, **kwargs)


def _extract_macros(fileobj: Any, keywords: Any, comment_tags: Any, options: Any) -> Any:
    from jinja2.ext import babel_extract  # The wheel's build has no Jinja.

    options = {"newstyle_gettext": "true", "silent": "false"}
    return babel_extract(fileobj, keywords, comment_tags, options)


def _extract_template(fileobj: Any, *args: Any, **kwargs: Any) -> Any:
    """Babel's method for Python, on the gettext calls that Django makes of a template."""
    from django.utils.translation.template import templatize  # The wheel's build has no Django.

    calls = templatize(fileobj.read().decode(), origin=fileobj.name)
    # The brackets stop Python's tokenizer from reading the template's indentation as its own.
    return extract_python(io.BytesIO(f"(\n{calls}\n)".encode()), *args, **kwargs)


if __name__ == "__main__":
    compile_catalogues()
    found = find_problems()
    print(*found, f"{len(found)} problems", sep="\n")
    sys.exit(bool(found))
