"""Reading and showing the path of an authority, such as `广东/深圳/南山`. No database."""

import re
import unicodedata

from django.utils.translation import get_language, gettext

from accounts.places.divisions import MUNICIPALITIES, divisions_at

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
LONGEST_NAME = 40
NATIONAL_NAMES = {"全国", "中国", "国家", "national", "national office", "china"}

_PROVINCES_BY_ENGLISH_NAME = {english.casefold(): chinese for chinese, english in PROVINCES.items()}
_SEPARATOR = re.compile(r"\s*[/\\>→]\s*|(?<=[一-鿿])[\s\-—·]+(?=[一-鿿])")
_PROVINCE = re.compile(
    f"({'|'.join(PROVINCES)})(省|市|(?:壮族|回族|维吾尔)?自治区|特别行政区)?(.*)"
)


def split_typed_path(typed: str) -> list[str]:
    """Returns the names in a typed path, from the province down.

    `广东省深圳市`, `广东深圳` and `Guangdong/深圳市` all give `广东`, `深圳`.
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
    below = _split_each(province, below)
    if below and len(below[0]) > 2:
        below[0] = below[0].removesuffix("市")
    return [province, *below]


def _split_address(name: str) -> list[str]:
    """Splits a name that starts with a province and has no separators, such as `广东省深圳市`."""
    match = _PROVINCE.fullmatch(name)
    if not match:
        return [name]
    province, suffix, rest = match.groups()
    if province in MUNICIPALITIES:
        rest = rest.removeprefix(f"{province}市").removeprefix("市辖区")
    if not rest:
        return [province]
    if suffix or _leading_divisions([province], rest):
        return [province, rest]
    return [name]  # 北京大学 is not a place in 北京.


def _split_each(province: str, names: list[str]) -> list[str]:
    """Returns the names below a province, with any that runs places together split up."""
    path = [province]
    for name in names:
        path += _split_divisions(path, name)
    return path[1:]


def _split_divisions(above: list[str], name: str) -> list[str]:
    """Splits the official divisions off the start of a name, such as `深圳南山`.

    Something unknown is split only from a full name.
    中山市实验小学 is in 中山, but 中山大学 is not.
    """
    for division in _leading_divisions(above, name):
        rest = name.removeprefix(division)
        if not rest:
            return [name]
        path = [*above, division]
        below = _split_divisions(path, rest)
        is_full_name = any(each.name == division for each in divisions_at(path))
        if is_full_name or divisions_at([*path, below[0]]):
            return [division, *below]
    return [name]


def _leading_divisions(above: list[str], name: str) -> list[str]:
    """Returns each start of a name that is an official division there, the longest first."""
    starts = [name[:length] for length in range(min(len(name), LONGEST_NAME), 1, -1)]
    return [start for start in starts if divisions_at([*above, start])]


def is_within(path: str, outer: str) -> bool:
    """Says whether the authority at `path` is the one at `outer`, or lies below it."""
    return not outer or f"{path}/".startswith(f"{outer}/")


def province_of(path: str) -> str:
    return path.partition("/")[0]


def short_name(name: str) -> str:
    """Returns a place's name without a suffix such as 市 or 区."""
    return re.sub(r"(?<=..)(?:市|地区|区|县)$", "", name).casefold()


def display_path(path: str) -> str:
    """Returns the path as it is shown: in English, with the province's English name."""
    if not path:
        return gettext("National office")
    province, slash, rest = path.partition("/")
    return f"{PROVINCES.get(province, province)}{slash}{rest}" if get_language() == "en" else path
