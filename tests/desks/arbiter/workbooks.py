"""An invented weekend tournament's workbook, with a name and a school for each child."""

from common.spreadsheets.writing import OutputSheet, xlsx_bytes

NAME = "2025年春季少儿等级分赛"
TITLES = [f"U{age}{sex}子组" for age in (8, 10, 12, 14) for sex in "男女"]
SURNAMES = "赵钱孙李周吴郑冯"
GIVEN_NAMES = ("一鸣", "双双", "三立", "四光", "五常", "六奇", "七巧", "八方")
SCHOOL = "南山实验小学"
ROUNDS = 7


def names_in(position):
    return [SURNAMES[position] + given for given in GIVEN_NAMES]


def sheet(title, names, days="2025-03-01至2025-03-02"):
    """Eight children play all, and the lower number wins."""
    cells = {no: [] for no in range(1, 9)}
    circle = list(cells)
    for _round in range(ROUNDS):
        for white, black in zip(circle[:4], reversed(circle), strict=False):
            cells[white].append(f"{black}w{int(white < black)}")
            cells[black].append(f"{white}b{int(black < white)}")
        circle.insert(1, circle.pop())
    header = ["名次", "编号", "姓名", "单位", *(f"第{each + 1}轮" for each in range(ROUNDS))]
    rows = [[no, no, name, SCHOOL, *cells[no]] for no, name in enumerate(names, 1)]
    return OutputSheet(title, header, rows, [f"{NAME} {title}", f"比赛日期：{days}"])


def workbook(groups=8):
    sheets = [sheet(title, names_in(position)) for position, title in enumerate(TITLES[:groups])]
    return xlsx_bytes(sheets)
