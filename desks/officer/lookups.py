"""Turning what an address or a button names into the object that it means."""

import re

from django.core.exceptions import BadRequest
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.actors import Actor
from accounts.models import Permission
from players.models import Player
from rating_engine import RULEBOOKS
from rating_engine.traits import SystemTraits
from tournaments.entrants.links import Link
from tournaments.models import Section


def get_section(actor: Actor, pk: int) -> Section:
    """Returns the section, if the actor is an officer of its system and authority."""
    sections = Section.objects.select_related("authority", "arbiter", "current")
    section = get_object_or_404(sections, pk=pk)
    actor.require_officer(section.system, section.authority.path)
    if section.current:
        section.current.section = section  # Saves a query.
    return section


def get_player(actor: Actor, number: str) -> Player:
    """Returns the player, if the actor keeps the register of the player's home authority."""
    player = get_object_or_404(Player.objects.select_related("home", "merged_into"), number=number)
    actor.require(Permission.REGISTER, path=player.home.path)
    return player


def get_rulebook(actor: Actor, system: str, path: str = "") -> SystemTraits:
    """Returns the system's traits, if the actor is an officer of the authority at `path`.

    The empty path is the national office.
    """
    if system not in RULEBOOKS:
        raise Http404
    actor.require_officer(system, path)
    return RULEBOOKS[system]


def link_to_player(number: str) -> Link:
    """Returns an entrant's link to a player, who may belong to any authority."""
    player = get_object_or_404(Player, number=number)
    return Link(kind="player", player=player.pk)


def split_choice(value: str) -> tuple[int, str]:
    """Splits a button's or a checkbox's value, such as `12:draw`, at its colon."""
    match = re.fullmatch("(?P<number>[0-9]{1,9}):(?P<choice>.+)", value)
    if not match:
        raise BadRequest
    return int(match["number"]), match["choice"]
