"""Filters that write figures and dates. Each gives a dash for a missing value."""

from datetime import date, datetime
from functools import lru_cache

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import get_language, gettext, pgettext

register = template.Library()
DASH = "–"
MINUS = "−"


@register.filter
def dash(value: object) -> object:
    return DASH if value is None or value == "" else value


@register.filter
def hundredths(value: int | None) -> str:
    """Writes 1250 as 12.5, and 1200 as 12."""
    if not isinstance(value, int):
        return DASH
    whole, part = divmod(abs(value), 100)
    sign = MINUS if value < 0 else ""
    decimals = f".{part:02}".rstrip("0") if part else ""
    return f"{sign}{whole}{decimals}"


@register.filter
def signed_hundredths(value: int | None) -> str:
    return f"+{hundredths(value)}" if value and value > 0 else hundredths(value)


@register.filter
def signed(points: int | None) -> str:
    return signed_hundredths(100 * points) if isinstance(points, int) else DASH


@register.filter
@lru_cache(maxsize=4096)
def change(value: int | None) -> str:
    """Writes a change in hundredths, signed and coloured."""
    if not value:
        return hundredths(value)
    direction = "up" if value > 0 else "down"
    return format_html('<span class="{}">{}</span>', direction, signed_hundredths(value))


@register.filter
def movement(points: int | None) -> str:
    """Writes a change in whole points, signed and coloured."""
    return change(100 * points) if isinstance(points, int) else DASH


@register.filter
def day(value: date | None) -> str:
    """Writes a date as 2025年3月1日, or 1 Mar 2025."""
    if not value:
        return DASH
    if isinstance(value, datetime):
        value = timezone.localdate(value)
    return _write_day(value, get_language())


@lru_cache(maxsize=4096)  # The lists' dates are on every player's page.
def _write_day(value: date, language: str) -> str:
    return date_format(value, pgettext("date format", "j M Y"))


@register.filter
def moment(value: datetime | None) -> str:
    return f"{day(value)} {timezone.localtime(value):%H:%M}" if value else DASH


@register.filter
def days(first: date | None, last: date | None) -> str:
    """Writes an event's dates, without saying the same year or month twice."""
    return _write_days(first, last, get_language())


@lru_cache(maxsize=4096)
def _write_days(first: date | None, last: date | None, language: str) -> str:
    if not first or not last or first == last:
        return day(first or last)
    if first.year != last.year:
        return gettext("%(first)s – %(last)s") % {"first": day(first), "last": day(last)}
    if first.month == last.month:
        formats = pgettext("two dates in one month", "j|j M Y")
    else:
        formats = pgettext("two dates in one year", "j M|j M Y")
    opening, closing = formats.split("|")
    return gettext("%(first)s – %(last)s") % {
        "first": date_format(first, opening),
        "last": date_format(last, closing),
    }
