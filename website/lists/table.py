"""The rows of a list's table. They are written here because a template takes ten times as long over them."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from html import escape
from urllib.parse import quote

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.regions import display_path
from common.templatetags.office import DASH, MINUS
from players.models import Player
from rating_engine.values import ACTIVE, INACTIVE
from website.lists.filters import STATUSES
from website.lists.public_list import Row


def table_rows(rows: Iterable[Row], with_overall_rank: bool) -> SafeString:
    players, language = reverse("site:search"), str(get_language())
    return mark_safe("".join(_table_row(row, players, language, with_overall_rank) for row in rows))


@cache
def _words(language: str) -> dict[str, str]:
    """`language` is the active one."""
    words = {key: str(word) for key, word in (*Player.Sex.choices, *STATUSES.items())}
    reasons = {"floor": _("At or below the floor"), "idle": _("Idle too long")}
    return words | reasons | {"new": _("New"), "referred": _("Referred to the national office")}


@lru_cache(maxsize=4096)
def _place(region: str, language: str) -> str:
    return region and escape(display_path(region).replace("/", " "))


def _table_row(row: Row, players: str, language: str, with_overall_rank: bool) -> str:
    player, words = row.player, _words(language)
    title, number, sex, born = (
        escape(player.title),
        escape(player.number),
        words[player.sex],
        player.birth_year or "",
    )
    details = "\N{EN SPACE}".join(filter(None, (sex, str(born), _place(player.region, language))))
    overall = (
        f'<span class="sub">({row.overall_rank})</span>' if with_overall_rank and row.rank else ""
    )
    return (
        f'<tr><td class="num rank">{row.rank or DASH}{overall}</td>'
        f'<td class="name"><a href="{players}{quote(player.number)}/">{escape(player.name)}</a>'
        f'{f" <small>{title}</small>" if title else ""}{_badge(row, words)}<span class="sub">{details}</span></td>'
        f'<td class="wide-only muted">{number}</td>'
        f'<td class="num rating">{row.rating or (f"<del>{row.previous}</del>" if row.previous else DASH)}</td>'
        f'<td class="num">{_change(row, words)}</td><td class="num">{row.games}</td></tr>'
    )


def _badge(row: Row, words: Mapping[str, str]) -> str:
    if row.status == ACTIVE:
        word = words["referred"] if row.rule == "referred" else ""
    else:
        word = words[INACTIVE] if row.status == INACTIVE else words.get(row.rule, "")
    return word and f' <span class="badge">{word}</span>'


def _change(row: Row, words: Mapping[str, str]) -> str:
    if row.is_new:
        return f'<span class="badge info">{words["new"]}</span>'
    if row.rating is None:
        return f'<span class="badge error">{words[row.status]}</span>'
    if not row.change:
        return DASH if row.change is None else "0"
    return (
        f'<span class="up">+{row.change}</span>'
        if row.change > 0
        else f'<span class="down">{MINUS}{-row.change}</span>'
    )
