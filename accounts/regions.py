"""Reading and showing the path of an authority, such as `广东/深圳/南山`. No database."""

import re
import unicodedata
from functools import cache

from django.utils.translation import get_language, gettext

PROVINCES = {
    "北京": "Beijing",
    "天津": "Tianjin",
    "河北": "Hebei",
    "山西": "Shanxi",
    "内蒙古": "Inner Mongolia",
    "辽宁": "Liaoning",
    "吉林": "Jilin",
    "黑龙江": "Heilongjiang",
    "上海": "Shanghai",
    "江苏": "Jiangsu",
    "浙江": "Zhejiang",
    "安徽": "Anhui",
    "福建": "Fujian",
    "江西": "Jiangxi",
    "山东": "Shandong",
    "河南": "Henan",
    "湖北": "Hubei",
    "湖南": "Hunan",
    "广东": "Guangdong",
    "广西": "Guangxi",
    "海南": "Hainan",
    "重庆": "Chongqing",
    "四川": "Sichuan",
    "贵州": "Guizhou",
    "云南": "Yunnan",
    "西藏": "Tibet",
    "陕西": "Shaanxi",
    "甘肃": "Gansu",
    "青海": "Qinghai",
    "宁夏": "Ningxia",
    "新疆": "Xinjiang",
    "台湾": "Taiwan",
    "香港": "Hong Kong",
    "澳门": "Macao",
}
MUNICIPALITIES = {"北京", "天津", "上海", "重庆"}
NATIONAL_NAMES = {"全国", "中国", "国家", "national", "national office", "china"}
LEVELS_BY_DEPTH = ("national", "province", "city", "county")

_PROVINCES_BY_ENGLISH_NAME = {english.casefold(): chinese for chinese, english in PROVINCES.items()}
_SEPARATOR = re.compile(r"\s*[/\\>→]\s*|(?<=[一-鿿])[\s\-—·]+(?=[一-鿿])")
_PROVINCE = re.compile(
    f"({'|'.join(PROVINCES)})(省|市|(?:壮族|回族|维吾尔)?自治区|特别行政区)?(.*)"
)
_DIVISION = re.compile(r".{2,}?(?:市|自治州|地区|盟|区|县|旗)(?![市区县])|.+")
_UNIT = re.compile(
    r"学校|小学|中学|大学|学院|书院|幼儿园|少年宫|俱乐部|棋院|棋校|棋社|公司"
    r"|[附一二三四五六七八九十\d实][小中]$"
    r"|\b(?:school|college|university|academy|club)\b",
    re.IGNORECASE,
)


def split_typed_path(typed: str) -> list[str]:
    """Returns the names in a typed path, from the province down.

    `广东省深圳市`, `广东 深圳` and `Guangdong/深圳市` all give `广东`, `深圳`.
    """
    parts = _SEPARATOR.split(unicodedata.normalize("NFKC", typed))
    names = [" ".join(part.split()) for part in parts if part.strip()]
    if names and names[0].casefold() in NATIONAL_NAMES:
        del names[0]
    if not names:
        return []
    first, *others = names
    province, *below = _split_address(first) + others
    province = _PROVINCES_BY_ENGLISH_NAME.get(province.casefold(), province)
    if province in MUNICIPALITIES:
        repeats = (province, f"{province}市", "市辖区")
        below = [name for name in below if name not in repeats]
    if below and len(below[0]) > 2:
        below[0] = below[0].removesuffix("市")
    return [province, *below]


def _split_address(name: str) -> list[str]:
    """Splits a name that starts with a province and has no separators, such as `广东省深圳市`."""
    match = _PROVINCE.fullmatch(name)
    if not match:
        return [name]
    province, suffix, rest = match.groups()
    if not suffix and _UNIT.search(rest):  # 北京大学 is not a place in 北京.
        return [name]
    return [province, *_DIVISION.findall(rest)]


def short_name(name: str) -> str:
    """Returns a place's name without a suffix such as 市 or 区."""
    return re.sub(r"(?<=..)(?:市|地区|区|县)$", "", name).casefold()


def level_of(path: str) -> str:
    """Returns the level by depth, except that a school or a club is a unit wherever it is."""
    names = path.split("/") if path else []
    is_unit = len(names) >= len(LEVELS_BY_DEPTH) or any(_UNIT.search(name) for name in names[1:])
    return "unit" if is_unit else LEVELS_BY_DEPTH[len(names)]


@cache  # Asked for each row of a list, and there is one path for each authority.
def public_path(path: str) -> str:
    """Returns the path without its unit, which may be a child's school."""
    while level_of(path) == "unit":
        path = path.rpartition("/")[0]
    return path


def display_path(path: str) -> str:
    """Returns the path as it is shown: in English, with the province's English name."""
    if not path:
        return gettext("National office")
    province, slash, rest = path.partition("/")
    return f"{PROVINCES.get(province, province)}{slash}{rest}" if get_language() == "en" else path
