"""Files past the stated limits are refused, in a process that may use no more than 1 GB."""

import io
import json
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from common.spreadsheets.reading import MAX_UNPACKED_BYTES, MEGABYTE

resource = pytest.importorskip("resource")
READER = """
import json, sys, django
django.setup()
from tournaments.formats.options import read_one_event
print(json.dumps({path: str(read_one_event(path, {}).findings[0]) for path in sys.argv[1:]}))
"""


def with_far_cell(cell):
    target = io.BytesIO()
    with xlsxwriter.Workbook(target) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Name")
        sheet.write(cell, "x")
    return target.getvalue()


def zip_bomb():
    target = io.BytesIO()
    with (
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("a.xml", "w") as part,
    ):
        for _ in range(MAX_UNPACKED_BYTES // MEGABYTE + 1):
            part.write(bytes(MEGABYTE))
    return target.getvalue()


def past_the_limits():
    yield "size", b"x" * (10 * MEGABYTE + 1), "limit of 10 MB"
    yield "unpacked", zip_bomb(), "limit of 256 MB"
    yield "last-cell", with_far_cell("XFD1048576"), "stray cell"
    yield "far-cell", with_far_cell("B400000"), "stray cell"
    yield "rows", b"a,b\n" * 400_000, "300000 rows"
    yield "columns", b"ab," * 3_000_000, "500 columns"
    yield "cell", b"a," + b"x" * MEGABYTE, "overlong cell"
    yield "nesting", b'{"a":' * MEGABYTE, "20 levels"
    yield "page-nesting", b"<table><tr><td>" * 1000, "256 levels"
    yield "page-tags", b"<table><tr>" + b"<td>" * 2 * MEGABYTE, "1000000 tags"
    attributes = b" ".join(b"a%d" % number for number in range(500_000))
    yield "page-attributes", b"<table " + attributes + b"><tr>", "200 attributes"
    yield "page-columns", b"<table><tr><td colspan=999999>x", "500 columns"
    yield "page-cells", b"<table><tr><td colspan=499 rowspan=0>" + b"<tr>" * 20_000, "5000000 cells"
    yield "json-players", b'{"players": [' + b"{}," * MEGABYTE + b"{}]}", "5000 players"
    yield "trf-players", (b"001    1" + b" " * 40 + b"x\n") * 6000, "5000 players"
    yield "trf-lines", b"012 A\n022 B\n" + b"CHN    1\n" * 500_000, "5000 players"
    yield "trf-rounds", b"001    1" + b" " * 81 + b"     2 w 1" * 100_000, "100 rounds"
    yield "table-players", b"No,Name,R1\n" + b"1,A,2w1\n" * 6000, "5000 players"
    yield "tables", b"No,Name,R1\n1,A,2w1\n" * 5000, "200 tables"
    yield "trf-events", (b"012 A\n001    1" + b" " * 40 + b"x\n") * 5000, "200 tables"


def test_each_limit_gives_a_clear_refusal_under_a_memory_cap(tmp_path):
    causes = {}
    for name, data, cause in past_the_limits():
        (tmp_path / name).write_bytes(data)
        causes[str(tmp_path / name)] = cause
    done = subprocess.run(
        [sys.executable, "-c", READER, *causes],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        check=True,
    )
    assert {
        path: said for path, said in json.loads(done.stdout).items() if causes[path] not in said
    } == {}
