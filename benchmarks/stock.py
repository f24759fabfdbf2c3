"""The baselines: the same jobs on the same data, as stock Django does them."""

from typing import Any

from django.db import models
from django.template import engines
from django.urls import include, path
from django.views.generic import ListView
from import_export.resources import ModelResource

from players.models import Player
from ratings.models import ListEntry, RatingList

LIST_PAGE = """{% extends "base.html" %}{% block content %}<table>{% for entry in object_list %}<tr>
<td>{{ forloop.counter0|add:page_obj.start_index }}</td>
<td><a href="{% url 'site:player' entry.player.number %}">{{ entry.player.name }}</a> {{ entry.player.number }}</td>
<td>{{ entry.player.get_sex_display }}</td><td>{{ entry.player.birth_year }}</td><td>{{ entry.player.home }}</td>
<td>{{ entry.rating }}</td><td>{{ entry.previous }}</td><td>{{ entry.games }}</td></tr>{% endfor %}</table>
{{ page_obj.number }} / {{ paginator.num_pages }}{% endblock %}"""


class Game(models.Model):
    """The office keeps an event's games in one value; this is the usual table of them."""

    event = models.IntegerField()
    round = models.SmallIntegerField()
    white = models.IntegerField()
    black = models.IntegerField()
    halves = models.SmallIntegerField()

    class Meta:
        app_label = "benchmarks"


class PlayerResource(ModelResource):
    class Meta:
        model = Player
        import_id_fields = ["number"]
        fields = ["number", "name", "sex", "birth_date", "title", "consent"]

    def before_save_instance(self, instance: Player, row: Any, **kwargs: Any) -> None:
        instance.home_id = kwargs["home"]


class RatingListView(ListView):
    """It counts and orders on the office's own index of list and rating, and joins in one query."""

    paginate_by = 50
    template = engines["django"].from_string(LIST_PAGE)

    def get_template_names(self) -> Any:
        return self.template

    def get_queryset(self) -> "models.QuerySet[ListEntry]":
        latest = RatingList.objects.filter(system=self.kwargs["system"]).latest("date")
        rows = ListEntry.objects.filter(rating_list=latest, rating__isnull=False).select_related(
            "player__home"
        )
        if sex := self.request.GET.get("sex"):
            rows = rows.filter(player__sex=sex)
        if region := self.request.GET.get("region"):
            rows = rows.filter(player__home__path__startswith=region)
        return rows.order_by("-rating", "player")


def search(text: str) -> list[Player]:
    """A first page, in an order."""
    return list(
        Player.objects.filter(name__icontains=text).select_related("home").order_by("name")[:20]
    )


urlpatterns = [
    path("stock/<system>/", RatingListView.as_view()),
    path("", include("ratings_office.urls")),
]
