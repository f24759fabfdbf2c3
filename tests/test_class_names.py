"""One name for one thing: a class can be found by its name alone."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
NAMES_THAT_DJANGO_REQUIRES = {"Command", "Migration"}


def source_files():
    for marker in ROOT.glob("*/__init__.py"):
        if marker.parent.name not in ("tests", "benchmarks"):
            yield from marker.parent.rglob("*.py")


def test_no_class_name_is_defined_twice():
    files_by_name = defaultdict(list)
    for path in source_files():
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and node.name not in NAMES_THAT_DJANGO_REQUIRES:
                files_by_name[node.name.lstrip("_")].append(str(path.relative_to(ROOT)))
    assert files_by_name["Player"]  # The source was found.
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}
