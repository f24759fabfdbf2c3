"""If any figure or identity differs between two versions, the comparison has a row."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from accounts.actors import COMMAND_LINE
from players.models import Player
from rating_engine import RULEBOOKS
from ratings.approval.review import review
from tests.players.helpers import register
from tests.tournaments.events import NAMES, by_name, drafted, report_of
from tournaments.comparison.versions import differences_between
from tournaments.display.differences import difference_rows
from tournaments.entrants.identities import identities_of
from tournaments.entrants.links import Link
from tournaments.models import Submission, as_json

ENTRANTS = 4
entrant_indexes = st.integers(0, ENTRANTS - 1)
# Each entrant has two registered namesakes, 0 and 1. Anything else stands for a link.
identities = st.one_of(
    st.integers(0, 1),
    st.builds(
        Link,
        kind=st.sampled_from(["newcomer", "guest"]),
        sex=st.sampled_from("MF"),
        title=st.sampled_from(["", "棋协大师"]),
        fmjd=st.sampled_from([None, 2100]),
        birth_date=st.sampled_from(["", "2015"]),
        consent=st.sampled_from(["", "yes"]),
    ),
    st.none(),
)
game_changes = st.sampled_from(
    [
        {"outcome": "white"},
        {"outcome": "draw"},
        {"outcome": "none"},
        {"played": False},
        {"rated": False},
        {"round": 4},
    ]
)
fact_changes = st.sampled_from([{"minutes": 5}, {"format": "swiss"}, {"level": "city"}])
edits = st.one_of(
    st.tuples(st.just("link"), entrant_indexes, identities),
    st.tuples(st.just("entrant"), entrant_indexes, st.sampled_from([{"rank": 1}, {"byes": 1.0}])),
    st.tuples(st.just("game"), st.integers(0, 5), game_changes),
    st.tuples(st.just("facts"), st.just(0), fact_changes),
)


def link_for(index, identity):
    if isinstance(identity, int):
        return Link(kind="player", player=Player.objects.get(number=f"{index}-{identity}").pk)
    return identity


def edited(report, links, edit):
    kind, index, change = edit
    players = list(report.players)
    games = list(report.games)
    if kind == "link":
        return report, links | {index + 1: link_for(index, change)}
    if kind == "facts":
        return replace(report, **change), links
    rows = players if kind == "entrant" else games
    rows[index] = replace(rows[index], **change)
    return replace(report, players=players, games=games), links


def version_of(section, report, links):
    links = {no: link for no, link in links.items() if link}
    return Submission(section=section, report_json=as_json(report), links_json=as_json(links))


def who_is_who(version):
    outside = version.section.rulebook.takes_fmjd_ratings
    return [
        (
            each.kind,
            each.person.pk,
            each.person.sex,
            each.person.title,
            each.person.birth,
            each.person.consent,
            outside and (each.person.fmjd_100, each.person.fmjd_64),
        )
        for each in identities_of(version).values()
    ]


@pytest.mark.django_db
@pytest.mark.parametrize("system", RULEBOOKS)
@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(first=st.lists(identities, min_size=ENTRANTS, max_size=ENTRANTS), edit=edits)
@example(first=[Link(kind="newcomer", sex="M"), 0, 0, 0], edit=("link", 0, 0))
@example(
    first=[Link(kind="newcomer", sex="M"), 0, 0, 0],
    edit=("link", 0, Link(kind="newcomer", sex="F")),
)
def test_whatever_changes_a_figure_or_an_identity_has_a_row(system, first, edit):
    with transaction.atomic():
        names = NAMES[:ENTRANTS]
        register(
            *(f"{i}-{n},{name},{'MF'[n]},199{n}" for i, name in enumerate(names) for n in (0, 1))
        )
        report = report_of(by_name(*names), system=system)
        section = drafted(COMMAND_LINE, report).section
        links = {index + 1: link_for(index, identity) for index, identity in enumerate(first)}
        old = version_of(section, report, links)
        new = version_of(section, *edited(report, links, edit))

        differences = differences_between(COMMAND_LINE, old, new)
        rows = difference_rows(differences)
        if review(old).results != review(new).results or who_is_who(old) != who_is_who(new):
            assert rows
        assert differences.any == bool(rows)
        assert all(row.old != row.new for row in rows)
        assert not differences_between(COMMAND_LINE, new, new).any
        transaction.set_rollback(True)
