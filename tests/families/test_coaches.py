from accounts.actors import Actor
from accounts.models import AuditEntry, User
from families.links import print_cards
from players.rosters.reading import coaches, roster_of
from tests.players.coaching import make_coach


def test_a_family_joins_a_roster_sees_its_coaches_and_leaves(child, link, phone):
    coach = make_coach(path="广东/广州")
    User.objects.filter(pk=coach.pk).update(first_name="陈教练")
    key = roster_of(coach).key
    page = f"{link}coaches/"
    assert f'<option value="{key}"' in phone.get(page).text
    for _click in range(2):
        assert phone.post(page, {"join": key}).status_code == 302
    assert coaches(Actor.of(coach), child)
    shown = phone.get(page).text
    assert ("陈教练" in shown, f'name="leave" value="{key}"' in shown) == (True, True)
    for _click in range(2):
        assert phone.post(page, {"leave": key}).status_code == 302
    assert not coaches(Actor.of(coach), child)
    logged = AuditEntry.objects.filter(action__endswith="-roster").order_by("pk")
    assert list(logged.values_list("action", "via")) == [
        ("join-roster", "family"),
        ("leave-roster", "family"),
    ]


def test_another_provinces_roster_is_neither_shown_nor_joined(child, link, phone):
    coach = make_coach(path="浙江")
    for key in (roster_of(coach).key, "", "x"):
        reply = phone.post(f"{link}coaches/", {"join": key})
        assert ('role="alert"' in reply.text, coach.club in reply.text) == (True, False)
    assert not coaches(Actor.of(coach), child)


def test_a_coach_cannot_get_back_in_with_the_card_that_they_printed(child, phone):
    coach = make_coach(pupils=["A"])
    [card] = print_cards(Actor.of(coach), ["A"])
    page = f"{card.path}coaches/"
    phone.post(page, {"leave": roster_of(coach).key})
    assert phone.post(page, {"join": roster_of(coach).key}).status_code == 200
    assert not coaches(Actor.of(coach), child)
    other = make_coach("other", "星光棋院")
    phone.post(page, {"join": roster_of(other).key})
    assert coaches(Actor.of(other), child)
