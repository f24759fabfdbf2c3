"""Finds the players who are new to the office in a tournament."""

from ratings.models import EventResult, ListEntry, RatingList


def newcomers_of(tournament_id: int) -> set[int]:
    """Returns the ids of those on no opening list whose first approved event it holds."""
    results = EventResult.objects.filter(approval__section__tournament=tournament_id)
    entrants = {player for player in results.values_list("player", flat=True) if player}
    played = EventResult.objects.filter(player__among=entrants)
    latest_first = played.order_by("-approval__start", "-approval")
    first_tournaments = dict(latest_first.values_list("player", "approval__section__tournament"))
    opened_with = ListEntry.objects.filter(
        rating_list__in=RatingList.objects.filter(is_opening=True), player__among=entrants
    )
    known = set(opened_with.values_list("player", flat=True))
    return {player for player in entrants - known if first_tournaments[player] == tournament_id}
