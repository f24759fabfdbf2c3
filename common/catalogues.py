"""Merges the Chinese catalogues, one an area, into the file that Django reads, and checks them against the source.

Run it as `python -m common.catalogues`. Compiling needs only Babel, since the wheel's build calls it too.
"""

import ast
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
LOCALE = "zh_Hans"
PLAIN_MARKERS = {
    "_",
    "gettext",
    "gettext_lazy",
    "gettext_noop",
    "ngettext",
    "ngettext_lazy",
    "text",
}
CONTEXT_MARKERS = {"pgettext", "pgettext_lazy", "npgettext", "npgettext_lazy"}
PLACEHOLDER = re.compile(r"%\(\w+\)[-+.\d]*[a-z]|%[sd]|%|\{\w*\}")


class Key(NamedTuple):
    context: str | None
    english: str

    def __str__(self) -> str:
        return (
            f"{self.english!r} (context {self.context!r})" if self.context else repr(self.english)
        )


def compile_catalogues(root: Path = ROOT) -> None:
    merged = Catalog(locale=LOCALE, fuzzy=False)
    for _path, message in _entries(root):
        merged.add(message.id, message.string, context=message.context)
    target = root / "locale" / LOCALE / "LC_MESSAGES" / "django.mo"
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f"{os.getpid()}.mo")
    with draft.open("wb") as file:
        write_mo(file, merged)
    draft.replace(target)


def find_problems(root: Path = ROOT) -> list[str]:
    used = {key: path for path, key in _marked_strings(root)}
    translated: dict[Key, tuple[Path, str]] = {}
    problems = []
    for path, message in _entries(root):
        key, chinese = Key(message.context, _forms(message.id)[0]), _forms(message.string)[0]
        first_path, first = translated.setdefault(key, (path, chinese))
        if chinese != first:
            problems.append(
                f"{path}: conflict: {key} is {chinese!r} here and {first!r} in {first_path}"
            )
        if key not in used:
            problems.append(f"{path}: unused: {key}")
        if _placeholders(chinese) != _placeholders(_forms(message.id)[-1]):
            problems.append(f"{path}: placeholders differ: {key} is {chinese!r}")
    problems += [f"{path}: missing: {key}" for key, path in used.items() if key not in translated]
    return sorted(problems)


def _entries(root: Path) -> Iterator[tuple[Path, Message]]:
    for path in sorted((root / "locale" / LOCALE).glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, locale=LOCALE)
        yield from (
            (path.relative_to(root), each)
            for each in catalogue
            if each.id and _forms(each.string)[0]
        )


def _forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (words or "",) if words is None or isinstance(words, str) else tuple(words)


def _placeholders(sentence: str) -> set[str]:
    return set(PLACEHOLDER.findall(sentence.replace("%%", "")))


def _marked_strings(root: Path) -> Iterator[tuple[Path, Key]]:
    packages = [
        marker.parent for marker in root.glob("*/__init__.py") if marker.parent.name != "tests"
    ]
    for path in sorted(path for package in packages for path in package.rglob("*.py")):
        yield from ((path.relative_to(root), key) for key in _in_python(path))
    for path in sorted((root / "templates").rglob("*.*")):
        yield from ((path.relative_to(root), key) for key in _in_template(path))


def _in_python(path: Path) -> Iterator[Key]:
    for node in ast.walk(ast.parse(path.read_text("utf-8"), path)):
        if isinstance(node, ast.Call):
            marker = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            match [each.value if isinstance(each, ast.Constant) else None for each in node.args]:
                case [str(context), str(english), *_] if marker in CONTEXT_MARKERS:
                    yield Key(context, english)
                case [str(english), *_] if english and marker in PLAIN_MARKERS:
                    yield Key(None, english)


def _in_template(path: Path) -> Iterator[Key]:
    from django.utils.translation.template import templatize

    # The brackets stop Python's tokenizer from reading the template's indentation as its own.
    calls = f"(\n{templatize(path.read_text('utf-8'), origin=str(path))}\n)"
    for _line, words, _comments, context in extract("python", io.BytesIO(calls.encode())):
        yield Key(context, _forms(words)[0])


if __name__ == "__main__":
    compile_catalogues()
    found = find_problems()
    print(*found, f"{len(found)} problems", sep="\n")
    sys.exit(bool(found))
