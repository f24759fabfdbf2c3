import json
from decimal import Decimal
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

ANSWERS = sorted((Path(__file__).parent / "events").glob("*.expected.json"))


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda path: path.name.partition(".")[0])
def test_an_event_gives_the_figures_worked_out_beside_it(answer):
    printed = StringIO()
    call_command("rate", str(answer).replace(".expected", ""), "--json", stdout=printed)
    got = {
        str(each["no"]): each
        for each in json.loads(printed.getvalue(), parse_float=Decimal)["players"]
    }
    expected = json.loads(answer.read_text("utf-8"), parse_float=Decimal)
    figures = {
        no: {name: got[no][name] for name in wanted} for no, wanted in expected["players"].items()
    }
    assert figures == expected["players"], expected["why"]
