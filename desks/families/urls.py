"""The addresses of the desk's pages for families."""

from functools import partial

from django.urls import path

from accounts.access import needs
from accounts.models import Permission
from desks.families import cards, erasure, links, privacy, requests

register_page = partial(needs, Permission.REGISTER)

app_name = "family_desk"
urlpatterns = [
    path("cards/", cards.choose_cards, name="cards"),
    path("players/<str:number>/", register_page(links.player_links), name="player"),
    path("players/<str:number>/erase/", register_page(erasure.confirm_erasure), name="erase"),
    path("privacy/", register_page(privacy.edit_privacy_notice), name="privacy"),
    path("requests/<int:pk>/", register_page(requests.settle_request), name="request"),
]
