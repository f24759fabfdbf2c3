from tests.desks.arbiter.browsing import address, send
from tournaments.models import Submission


def test_the_total_of_byes_follows_their_rounds(arbiter_client, draft):
    def byes():
        entrant = Submission.objects.get(pk=draft.pk).report.players[1]
        return entrant.byes, entrant.bye_rounds

    page = send(arbiter_client.get(address("players", draft)), **{"2-bye_rounds": "5h 4"})
    assert byes() == (1.5, "4U 5H")
    page = send(page, **{"2-rank": "1"})
    assert "add up to more" in send(page, **{"2-byes": "1"}).text
    assert "does not give the rounds" in send(page, **{"2-bye_rounds": "four"}).text
    assert byes() == (1.5, "4U 5H")
    send(page, **{"2-bye_rounds": ""})
    assert byes() == (None, None)
