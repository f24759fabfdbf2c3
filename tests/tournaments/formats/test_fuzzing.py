"""Mutated files each give a report or findings.

`FUZZ_FILES=100000 pytest -k mutated` is the long run.
"""

import faulthandler
import io
import json
import os
import random
import re
import zipfile
from contextlib import suppress

import msgspec

from common.findings import Refusal, errors_in
from common.spreadsheets.encodings import ENCODINGS
from common.spreadsheets.reading import read_sheets
from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from tests.common.test_sheet_shapes import merged_workbook
from tests.tournaments.formats.invented import TYPED, invented_swiss
from tests.tournaments.formats.test_printed_tables import SWISS_PERFECT, VEGA
from tournaments.formats import read_file
from tournaments.formats.crosstable.mapping import COLUMN_ROLES, preview_columns
from tournaments.formats.fmjd.writing import write_fmjd
from tournaments.formats.game_list.mapping import GAME_COLUMN_ROLES, preview_games
from tournaments.formats.game_list.template import write_template
from tournaments.formats.json_report.writing import as_json
from tournaments.formats.trf.writing import write_trf
from tournaments.report import Report

LAYOUTS = TYPED.with_name("crosstable_layouts")
PAIRINGS = TYPED.with_name("pairings")
FILES = int(os.environ.get("FUZZ_FILES", "400"))
FIRST = int(os.environ.get("FUZZ_FIRST", "0"))
HANG_SECONDS = 120
WORKBOOK_SHARE = 0.03  # Each takes a process of its own.
SYSTEMS = [None, "chess-amateur", "draughts-100", "draughts-64"]
PIECES = [
    *"019-+=*#\"',;:\t\n {}[]½²٣%\0\\弃wb",
    *(
        "",
        "null",
        "1e999",
        "9" * 5000,
        "\\ud800",
        "轮空",
        "Dummy",
        "姓名",
        "Name",
        "对手",
        "R1",
        "第十轮",
        "0000",
        "001 ",
    ),
    *(
        "2025-02-30",
        "%(x)s",
        '### Player {"no": 1, "sex": 7}',
        "Column rounds : 9 0 x",
        "Not rated : 1/1",
        "1 ½",
    ),
    *(
        "<table>",
        "</table>",
        "<tr>",
        "</td>",
        "<h2>",
        "<!--",
        "td rowspan=3",
        "td colspan=0",
        "\t\n",
        "&#1;",
        "4:W",
        "+PAB",
        "Servertime",
        "Last update",
    ),
    *("白方", "黑方", "结果", "第0轮", "Round 999", "组别：甲", "not paired", "2:0", "（1）"),
]


def seeds():
    report = invented_swiss(6, 3)
    grid = "甲组\nNo;Name;1;2;3;Pts\n1;A;*;1 ½;0 1;2½\n2;B;0 ½;*;+ 1;2½\n3;C;1 0;- 0;*;1\n"
    texts = [path.read_bytes() for path in sorted([*TYPED.iterdir(), *LAYOUTS.iterdir()])]
    texts += [path.read_bytes() for path in sorted(PAIRINGS.iterdir())]
    texts += [
        write_trf(report),
        write_fmjd(report),
        *[msgspec.json.format(msgspec.json.encode(report))] * 3,
    ]
    texts += [
        grid.encode() * 2,
        VEGA.encode(),
        SWISS_PERFECT.encode(),
        "轮次,白方,结果,黑方\n1,赵一(1),1-0,(2)钱二\n,3 孙三,1U-0U,FM Li Si [4]\n".encode(),
        b"Date : 2025/03/01\nRank;Name;1.Rd.;;;2.Rd.\n"
        b"1;A;2;w;1;-;-;x\n;B;1;b;0;3;-;+\n3;C;-;-;1;2;-;-\n",
        b"Rounds : 2\nRound,White,Black,Result,Played\n1,An,Bo,1-0,yes\n2,Bo,An,=,\n",
    ]
    header, *rows = (line.split(",") for line in write_fmjd(report).decode().splitlines()[-7:])
    return texts, [
        write_template(report),
        merged_workbook(),
        xlsx_bytes([OutputSheet("A", header, rows), OutputSheet("B", header, rows)]),
    ]


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        at, span = chance.randint(0, len(data)), chance.choice([0, 1, 1, 3, 20])
        match chance.randrange(7):
            case 0:
                data = data[:at] + chance.randbytes(1) + data[at + span :]
            case 1:
                data = data[:at] if chance.random() < 0.3 else data[:at] + data[at + span :]
            case 2:
                lines = data.split(b"\n")
                lines[chance.randrange(len(lines))] = chance.choice([b"", *lines]) * chance.choice(
                    [1, 1, 30]
                )
                data = b"\n".join(lines)
            case 3 | 4:
                start, end = chance.choice(
                    [word.span() for word in re.finditer(rb"[\w.]+", data)] or [(0, 0)]
                )
                data = data[:start] + chance.choice(PIECES).encode() + data[end:]
            case _:
                data = data[:at] + chance.choice(PIECES).encode() + data[at + span :]
    return data


def mutated_workbook(data, chance):
    if chance.random() < 0.2:
        return mutated(data, chance)
    source, target = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    chosen = chance.choice(
        [name for name in source.namelist() if "sheet" in name or name == "xl/workbook.xml"]
    )
    with zipfile.ZipFile(target, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, mutated(source.read(name), chance) if name == chosen else source.read(name)
            )
    return target.getvalue()


def check(data, chance):
    columns = None
    preview = preview_columns(data) if chance.random() < 0.05 else None
    if preview:
        columns = {
            column: role or chance.choice(list(COLUMN_ROLES))
            for column, role in enumerate(preview.roles)
        }
    elif chance.random() < 0.05:
        roles = ["white_name", "outcome", "black_name", *chance.sample(list(GAME_COLUMN_ROLES), 3)]
        columns = dict(zip(chance.sample(range(8), 6), roles, strict=True))
        with suppress(Refusal):
            preview_games(read_sheets(data))
    encoding = chance.choice(list(ENCODINGS)) if chance.random() < 0.05 else None
    readings = read_file(data, chance.choice(SYSTEMS), columns, encoding)
    assert readings
    for reading in readings:
        json.dumps(as_json(reading), ensure_ascii=False).encode()
        if not errors_in(reading.findings):
            assert reading.report.games
            assert (
                msgspec.json.decode(msgspec.json.encode(reading.report), type=Report)
                == reading.report
            )
    return not errors_in(readings[0].findings)


def test_a_mutated_file_gives_a_report_or_findings():
    texts, workbooks = seeds()
    accepted = 0
    for seed in range(FIRST, FIRST + FILES):
        chance = random.Random(seed)
        mutate, choices = (
            (mutated_workbook, workbooks) if chance.random() < WORKBOOK_SHARE else (mutated, texts)
        )
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=2)
        try:
            accepted += check(mutate(chance.choice(choices), chance), chance)
        except Exception as crash:
            crash.add_note(f"FUZZ_FIRST={seed} repeats this.")
            raise
        finally:
            faulthandler.cancel_dump_traceback_later()
    print(f"{FILES} files: {accepted} gave a report, and {FILES - accepted} gave errors")
    assert 0 < accepted < FILES
