import pytest
from django.utils import translation

from common.findings import Refusal
from players.importing.columns import PLAYERS
from publication.corrections.adjustment_files import ADJUSTMENTS
from ratings.opening.columns import OPENING, UNFINISHED


@pytest.mark.parametrize(
    ("kind", "language", "names"),
    [
        (PLAYERS, "zh-hans", "姓名, 性别"),
        (OPENING, "zh-hans", "棋手编号, 等级分"),
        (ADJUSTMENTS, "zh-hans", "棋手编号, 等级分"),
        (UNFINISHED, "zh-hans", "棋手编号, 结束日期, 局数, 得分, 对手平均等级分"),
        (PLAYERS, "en", "Name, Sex"),
        (OPENING, "en", "Number, Rating"),
        (UNFINISHED, "en", "Number, Last day, Games, Score, average"),
    ],
)
def test_missing_columns_are_named_as_a_header_that_is_read(kind, language, names):
    with translation.override(language):
        with pytest.raises(Refusal) as refused:
            kind.read(b"a,b\n1,2")
        assert names in str(refused.value)
    row = ",".join("1" for _field in kind.required[0])
    [table] = kind.read(f"{names}\n{row}".encode()).tables
    assert tuple(table.columns) == kind.required[0]
