"""The repeated parts of a list's page. They are written here because a template takes ten times as long over them."""

from collections.abc import Iterable, Mapping
from html import escape
from urllib.parse import quote

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts.regions import PROVINCES, display_path
from players.models import Player
from publication.lists.filters import AGE_GROUPS, STATUSES, Filter
from publication.lists.shown import Row, Shown
from publication.sign_off import paths_up_from
from ratings.engine.values import ACTIVE, INACTIVE
from ratings_office.templatetags.office import DASH, MINUS

PROVINCE_ORDER = {province: place for place, province in enumerate(PROVINCES)}


def table_rows(rows: Iterable[Row], with_overall_rank: bool) -> SafeString:
    players = reverse("site:search")
    words = {key: str(word) for key, word in (*Player.Sex.choices, *STATUSES.items())}
    words |= {"new": _("New"), "floor": _("At or below the floor"), "idle": _("Idle too long")}
    words |= {"referred": _("Referred to the national office")}
    return mark_safe("".join(_table_row(row, players, words, with_overall_rank) for row in rows))


def _table_row(row: Row, players: str, words: Mapping[str, str], with_overall_rank: bool) -> str:
    player = row.player
    region = escape(display_path(player.region)) if player.region else ""
    title, number, sex, born = escape(player.title), escape(player.number), words[player.sex], player.birth_year or ""
    details = " · ".join(filter(None, (sex, str(born), region.replace("/", " "))))
    overall = f'<span class="sub">({row.overall_rank})</span>' if with_overall_rank and row.rank else ""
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


def filter_fields(shown: Shown, chosen: Filter) -> SafeString:
    fields = {
        "sex": (_("Sex"), dict(Player.Sex.choices)),
        "age": (_("Age group"), {group: group for group in AGE_GROUPS}),
        "region": (_("Region"), {path: display_path(path) for path in _regions_on_offer(shown, chosen.region)}),
        "title": (_("Title"), {title: title for title in dict.fromkeys([*shown.titles, chosen.title]) if title}),
        "status": (_("Activity"), {status: STATUSES[status] for status in (ACTIVE, INACTIVE)}),
    }
    anyone = _("All")
    return mark_safe(
        "".join(
            f'<div class="field"><label for="{name}">{label}</label><select id="{name}" name="{name}">'
            f'<option value="">{anyone}</option>{_options(choices, getattr(chosen, name))}</select></div>'
            for name, (label, choices) in fields.items()
            if choices
        )
    )


def _regions_on_offer(shown: Shown, region: str) -> list[str]:
    """The provinces, and under the chosen region's own line the places one step down."""
    opened = paths_up_from(region)
    paths = {*opened[:-1], *(path for parent in opened for path in shown.regions.get(parent, ()))}
    return sorted(paths, key=lambda path: (PROVINCE_ORDER.get(path.partition("/")[0], len(PROVINCES)), path.split("/")))


def _options(choices: Mapping[str, object], chosen: str) -> str:
    return "".join(
        f'<option value="{escape(value)}"{" selected" if value == chosen else ""}>{escape(str(label))}</option>'
        for value, label in choices.items()
    )
