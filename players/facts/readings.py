"""How characters are read in names, where the pinyin dictionary does not say."""

import re

# Where the first reading in the dictionary is not the surname's, or a surname has two.
SURNAMES = {
    "曾": "zeng",
    "单": "shan",
    "解": "xie",
    "仇": "qiu",
    "区": "ou",
    "朴": "piao",
    "查": "zha",
    "乐": "yue le",
    "盖": "gai ge",
    "缪": "miao",
    "翟": "zhai di",
    "覃": "qin tan",
    "召": "shao",
    "种": "chong",
    "秘": "bi",
    "折": "she",
    "员": "yun",
    "繁": "po",
    "句": "gou",
    "黑": "hei he",
    "隗": "wei kui",
    "都": "du",
    "薄": "bo",
    "卜": "bu",
    "宓": "mi fu",
    "藏": "zang",
    "谌": "chen shen",
    "柏": "bai bo",
    "贲": "ben",
    "尉": "wei yu",
    "长": "chang zhang",
    "重": "chong",
    "祭": "zhai",
    "沈": "shen",
    "郗": "xi chi",
    "乜": "nie",
    "阚": "kan",
    "粘": "nian zhan",
    "么": "yao",
    "牟": "mou mu",
}
# Double surnames that are not read as their characters are.
DOUBLE_SURNAME_READINGS = {
    "万俟": ("mo", "qi"),
    "单于": ("chan", "yu"),
    "澹台": ("tan", "tai"),
}
# Characters that given names use in two readings.
GIVEN_NAMES = {
    "乐": "le yue",
    "长": "chang zhang",
    "朝": "chao zhao",
    "行": "xing hang",
    "茜": "qian xi",
    "蔚": "wei yu",
    "晟": "sheng cheng",
    "柏": "bai bo",
    "曾": "zeng ceng",
    "重": "zhong chong",
    "莘": "xin shen",
    "珩": "heng hang",
    "都": "du",
    "单": "dan shan",
    "仔": "zai zi",
    "什": "shi",
    "地": "di",
    "阿": "a",
    "乾": "qian",
}
DOUBLE_SURNAMES = re.compile(
    "欧阳|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|长孙|宇文|司徒|司空|夏侯|令狐|轩辕|"
    "端木|独孤|南宫|西门|申屠|闻人|澹台|濮阳|淳于|单于|钟离|呼延|赫连|万俟|鲜于|太史"
)
