import pytest

from tournaments.report import Reading, Report
from tournaments.submissions.naming import Names, names_of


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("春季赛（南山站）", "春季赛（南山站）"),
        ("（南山站）春季赛 {}", "（南山站）春季赛"),
        ("春季赛（{}）", "春季赛"),
        ("Spring Cup (Stage 2) - {}", "Spring Cup (Stage 2)"),
    ],
)
def test_a_name_keeps_its_own_brackets(pattern, name):
    titles = ["U8组", "U10组"]
    readings = [Reading(Report(name=pattern.format(each)), section=each) for each in titles]
    assert names_of(readings) == Names(name, titles)
