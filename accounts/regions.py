"""Reading and showing the path of an authority, such as `广东/深圳/南山`. No database."""

import re
import unicodedata
from functools import cache

from django.utils.translation import get_language, gettext

PROVINCES = {
    "北京": "Beijing", "天津": "Tianjin", "河北": "Hebei", "山西": "Shanxi", "内蒙古": "Inner Mongolia",
    "辽宁": "Liaoning", "吉林": "Jilin", "黑龙江": "Heilongjiang", "上海": "Shanghai", "江苏": "Jiangsu",
    "浙江": "Zhejiang", "安徽": "Anhui", "福建": "Fujian", "江西": "Jiangxi", "山东": "Shandong", "河南": "Henan",
    "湖北": "Hubei", "湖南": "Hunan", "广东": "Guangdong", "广西": "Guangxi", "海南": "Hainan", "重庆": "Chongqing",
    "四川": "Sichuan", "贵州": "Guizhou", "云南": "Yunnan", "西藏": "Tibet", "陕西": "Shaanxi", "甘肃": "Gansu",
    "青海": "Qinghai", "宁夏": "Ningxia", "新疆": "Xinjiang", "台湾": "Taiwan", "香港": "Hong Kong", "澳门": "Macao",
}  # fmt: skip
MUNICIPALITIES = {"北京", "天津", "上海", "重庆"}
NATIONAL_NAMES = {"全国", "中国", "国家", "national", "national office", "china"}
LEVELS_BY_DEPTH = ("national", "province", "city", "county")

_IN_CHINESE = {english.casefold(): chinese for chinese, english in PROVINCES.items()}
_SEPARATOR = re.compile(r"\s*[/\\>→]\s*|(?<=[一-鿿])[\s\-—·]+(?=[一-鿿])")
_PROVINCE = re.compile(
    f"({'|'.join(PROVINCES)})(省|市|(?:壮族|回族|维吾尔)?自治区|特别行政区)?(.*)"
)
_DIVISION = re.compile(r".{2,}?(?:市|自治州|地区|盟|区|县|旗)(?![市区县])|.+")
_UNIT = re.compile(
    r"学校|小学|中学|大学|学院|书院|幼儿园|少年宫|俱乐部|棋院|棋校|棋社|公司|[附一二三四五六七八九十\d实][小中]$"
    r"|\b(?:school|college|university|academy|club)\b",
    re.IGNORECASE,
)


def split_typed(typed: str) -> list[str]:
    """`广东省深圳市`, `广东 深圳` and `Guangdong/深圳市` all give `广东`, `深圳`."""
    names = [
        " ".join(name.split())
        for name in _SEPARATOR.split(unicodedata.normalize("NFKC", typed))
        if name.strip()
    ]
    if names and names[0].casefold() in NATIONAL_NAMES:
        del names[0]
    if not names:
        return []
    if match := _PROVINCE.fullmatch(names[0]):
        province, suffix, rest = match.groups()
        if suffix or not _UNIT.search(rest):  # 北京大学 is no place in 北京.
            names[:1] = [province, *_DIVISION.findall(rest)]
    names[0] = _IN_CHINESE.get(names[0].casefold(), names[0])
    if names[0] in MUNICIPALITIES:
        names[1:] = [
            name for name in names[1:] if name not in (names[0], f"{names[0]}市", "市辖区")
        ]
    if len(names) > 1 and len(names[1]) > 2:
        names[1] = names[1].removesuffix("市")
    return names


def short_name(name: str) -> str:
    return re.sub(r"(?<=..)(?:市|地区|区|县)$", "", name).casefold()


def level_of(path: str) -> str:
    """By depth, except that a school or a club is a unit wherever it is."""
    names = path.split("/") if path else []
    is_unit = len(names) >= len(LEVELS_BY_DEPTH) or any(_UNIT.search(name) for name in names[1:])
    return "unit" if is_unit else LEVELS_BY_DEPTH[len(names)]


@cache  # Asked for each row of a list, and there is one path for each authority.
def public_path(path: str) -> str:
    """A unit may be a child's school, so the public sees only the authorities above it."""
    while level_of(path) == "unit":
        path = path.rpartition("/")[0]
    return path


def display_path(path: str) -> str:
    if not path:
        return gettext("National office")
    province, slash, rest = path.partition("/")
    return f"{PROVINCES.get(province, province)}{slash}{rest}" if get_language() == "en" else path
