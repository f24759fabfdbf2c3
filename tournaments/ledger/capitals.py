"""Writes an amount in the capital numerals (大写) of Chinese receipts."""

from decimal import Decimal

DIGITS = "零壹贰叁肆伍陆柒捌玖"
UNITS = {100_000_000: "亿", 10_000: "万", 1000: "仟", 100: "佰", 10: "拾"}


def in_capitals(amount: Decimal) -> str:
    """Writes 1005.04 as 壹仟零伍元零肆分, and 30 as 叁拾元整. The amount is above zero."""
    yuan, cents = divmod(int(amount * 100), 100)
    jiao, fen = divmod(cents, 10)
    words = f"{_whole_number(yuan)}元" if yuan else ""
    if not cents:
        return f"{words}整"
    if jiao:
        words += f"{DIGITS[jiao]}角"
    elif yuan:
        words += "零"
    return f"{words}{DIGITS[fen]}分" if fen else words


def _whole_number(number: int) -> str:
    for size, unit in UNITS.items():
        if number >= size:
            count, rest = divmod(number, size)
            words = _whole_number(count) + unit
            if not rest:
                return words
            gap = "零" if rest < size // 10 else ""
            return words + gap + _whole_number(rest)
    return DIGITS[number]
