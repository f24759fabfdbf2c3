import pytest
from django.core.exceptions import PermissionDenied

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import AuditEntry, User
from accounts.people import Grant
from accounts.tokens import actor_for_token, create_token
from common.findings import Refusal
from players.clubs.editing import merge_club, rename_club, separate_spelling
from players.models import Player, RosterMember
from players.privacy.disclosure import seen_by
from players.register import edit_player, own_players
from players.rosters.editing import add_to_roster, remove_from_roster
from players.rosters.reading import coached_players, coaches, roster_of, rosters_with
from publication.transfers import start_transfer
from tests.conftest import authority_at
from tests.players.coaching import make_coach
from tests.players.helpers import merge, player, register


@pytest.fixture(autouse=True)
def children(db):
    register(
        "A,王小明,M,2018-01-01,广东,百花小学",
        "B,李小红,F,2018-01-01,广东,百花小学",
        "C,张小军,M,2018-01-01,浙江,星光棋院",
        columns="id,name,sex,birth_date,region,club",
    )


def pupils_of(coach):
    return {each.number for each in coached_players(Actor.of(coach))}


def test_a_club_on_a_players_record_puts_nobody_on_the_roster(officer_actor):
    coach = make_coach(pupils=["A"])
    assert pupils_of(coach) == {"A"}
    assert coaches(Actor.of(coach), player("A"))
    assert not coaches(Actor.of(coach), player("B"))
    assert not coaches(officer_actor, player("A"))
    assert not coaches(COMMAND_LINE, player("A"))


def test_coaches_share_a_roster_only_in_the_same_club_and_authority():
    make_coach(path="广东", pupils=["A"])
    assert pupils_of(make_coach("colleague", path="广东")) == {"A"}
    assert pupils_of(make_coach("same_name_elsewhere", path="浙江")) == set()
    assert pupils_of(make_coach("same_name_above")) == set()
    assert pupils_of(make_coach("rival", "星光棋院", path="广东")) == set()
    [joined] = rosters_with(player("A"))
    assert [user.username for user in joined.coaches] == ["coach", "colleague"]


def test_only_an_officer_of_both_the_player_and_the_roster_adds(
    arbiter_actor, other_province_officer_actor
):
    coach = make_coach(path="广东")
    for actor in (Actor.of(coach), arbiter_actor, other_province_officer_actor):
        for number in "AC":
            with pytest.raises(PermissionDenied):
                add_to_roster(actor, roster_of(coach), [number])
    theirs = roster_of(make_coach("theirs", path="浙江"))
    with pytest.raises(PermissionDenied):
        add_to_roster(other_province_officer_actor, theirs, ["A"])
    assert not RosterMember.objects.exists()
    assert add_to_roster(other_province_officer_actor, theirs, ["C"]) == 1
    assert add_to_roster(other_province_officer_actor, theirs, ["C"]) == 0


def test_a_coach_ends_a_membership_of_their_own_roster_only():
    coach = make_coach(pupils=["A", "B"])
    rival = make_coach("rival", "星光棋院", pupils=["A"])
    with pytest.raises(PermissionDenied):
        remove_from_roster(Actor.of(rival), roster_of(coach), "A")
    for stranger in ("C", "nobody"):  # One answer, so that it shows nobody's number.
        with pytest.raises(Refusal, match="not on this roster"):
            remove_from_roster(Actor.of(coach), roster_of(coach), stranger)
    remove_from_roster(Actor.of(coach), roster_of(coach), "A")
    assert (pupils_of(coach), pupils_of(rival)) == ({"B"}, {"A"})
    assert AuditEntry.objects.get(action="leave-roster").subject == "player:A"


def test_a_roster_follows_a_merge_of_players_and_its_undoing():
    coach = make_coach(pupils=["A"])
    merge("B", "A")
    assert pupils_of(coach) == {"B"}
    assert len(rosters_with(player("B"))) == 1
    Player.objects.update(merged_into=None)
    assert pupils_of(coach) == {"A"}
    merge("B", "A")
    remove_from_roster(COMMAND_LINE, roster_of(coach), "B")
    assert not RosterMember.objects.exists()


@pytest.mark.parametrize(
    ("roster", "old_home", "new_home", "stays"),
    [
        ("广东/深圳", "广东/深圳", "浙江", False),
        ("广东/深圳", "广东/深圳/南山", "广东/广州", False),
        ("广东/深圳", "广东/广州", "浙江", False),
        ("广东/深圳", "", "浙江", False),
        ("广东/深圳", "广东/深圳", "广东/深圳/南山", True),
        ("广东/深圳", "广东/广州", "广东/广州/天河", True),
        ("广东", "广东/深圳", "广东/广州", True),
        ("", "广东", "浙江", True),
    ],
)
def test_a_move_takes_a_player_off_the_rosters_left_behind(roster, old_home, new_home, stays):
    edit_player(COMMAND_LINE, "C", home_id=authority_at(old_home).pk)
    coach = make_coach(path=roster, pupils=["B", "C"])
    start_transfer(COMMAND_LINE, "C", authority_at(new_home), "moved house")
    assert pupils_of(coach) == ({"B", "C"} if stays else {"B"})


def test_an_imported_move_ends_a_place_that_was_given_to_a_merged_record():
    coach = make_coach(path="广东", pupils=["A"])
    merge("B", "A")
    register("B,浙江", columns="id,region")
    assert pupils_of(coach) == set()


def test_a_roster_follows_a_rename_and_a_merge_of_clubs_and_its_undoing():
    coach = make_coach(pupils=["A"])
    other = make_coach("other", "星光棋院", pupils=["C"])
    club = roster_of(coach).club.pk
    rename_club(COMMAND_LINE, club, "百花学校")
    merge_club(COMMAND_LINE, club, "星光棋院")
    assert pupils_of(coach) == pupils_of(other) == {"A", "C"}
    separate_spelling(COMMAND_LINE, club, "星光棋院")
    assert (pupils_of(coach), pupils_of(other)) == ({"A"}, {"C"})


def test_a_coach_has_none_of_the_staffs_powers_even_after_being_staff(arbiter):
    secret = create_token(Actor.of(arbiter), "program")
    assert seen_by(Actor.of(arbiter), player("A")).name == "王小明"
    User.objects.filter(pk=arbiter.pk).update(role="coach")
    coach = Actor.of(User.objects.get(pk=arbiter.pk))
    assert actor_for_token(secret) is None
    assert seen_by(coach, player("A")).name == "王**"
    assert not own_players(coach).exists()
    assert not coach.works_in("chess-amateur")
    with pytest.raises(PermissionDenied):
        create_token(coach, "program")


def test_only_an_officer_who_keeps_the_register_manages_a_coach(officer_actor):
    grant = Grant.of(make_coach())
    assert grant.is_within(officer_actor)
    assert not grant.is_within(officer_actor._replace(permissions=frozenset(["approval"])))


def test_no_officer_merges_a_club_that_has_a_roster_in_another_authority(
    other_province_officer_actor,
):
    make_coach(club="南山棋社", path="广东")
    own_club = roster_of(make_coach("own", "星光棋院", path="浙江")).club.pk
    with pytest.raises(PermissionDenied):
        merge_club(other_province_officer_actor, own_club, "南山棋社")
    rename_club(other_province_officer_actor, own_club, "星光棋社")
