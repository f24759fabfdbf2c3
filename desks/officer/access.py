"""Finding what a page is about, if it is this officer's, and whether it is still as they saw it."""

import re

from django.core.exceptions import BadRequest
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.actors import Actor
from common.findings import Refusal, text
from players.models import Player
from rating_engine import RULEBOOKS
from rating_engine.rulebook import Rulebook
from tournaments.entrants.links import Link
from tournaments.models import Submission, Tournament


def event_for(actor: Actor, pk: int) -> Tournament:
    tournament = get_object_or_404(
        Tournament.objects.select_related("authority", "arbiter", "current"), pk=pk
    )
    actor.require_officer(tournament.system, tournament.authority.path)
    if tournament.current:
        tournament.current.tournament = tournament
    return tournament


def player_for(actor: Actor, number: str) -> Player:
    player = get_object_or_404(Player.objects.select_related("home", "merged_into"), number=number)
    actor.require_officer(path=player.home.path)
    return player


def link_to(number: str) -> Link:
    """An entrant may be a player of any authority."""
    return Link(kind="player", player=get_object_or_404(Player, number=number).pk)


def rulebook_for(actor: Actor, system: str, path: str = "") -> Rulebook:
    """The default path asks for an officer of the national office."""
    if system not in RULEBOOKS:
        raise Http404
    actor.require_officer(system, path)
    return RULEBOOKS[system]


def stamp_of(submission: Submission) -> str:
    """A form carries it, so that nothing is done to a version that the officer has not seen."""
    return f"{submission.pk}.{submission.edits}"


def numbered_choice(value: str) -> tuple[int, str]:
    """A button's or a box's value, such as `12:draw`."""
    if not (match := re.fullmatch("([0-9]{1,9}):(.+)", value)):
        raise BadRequest
    return int(match[1]), match[2]


def require_seen(submission: Submission, stamp: str | None) -> None:
    if stamp != stamp_of(submission):
        raise Refusal(text("The report has changed since you opened it. Look at it again."))
