"""The baselines: the same jobs on the same data, as stock Django and its libraries do them."""

from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.template import engines
from django.urls import include, path
from django.views.decorators.cache import cache_page
from django.views.generic import ListView
from import_export.fields import Field
from import_export.instance_loaders import CachedInstanceLoader
from import_export.resources import ModelResource

from accounts.models import Authority
from players.models import Player
from ratings.models import ListEntry, RatingList

PAGE_SIZE = 50  # As on the office's own list page.
LIST_PAGE = """{% extends "base.html" %}
{% block content %}
<table>
{% for entry in object_list %}
<tr>
<td>{{ forloop.counter0|add:page_obj.start_index }}</td>
<td>
<a href="/players/{{ entry.player.number }}/">{{ entry.player.name }}</a> {{ entry.player.number }}
</td>
<td>{{ entry.player.get_sex_display }}</td>
<td>{{ entry.player.birth_year }}</td>
<td>{{ entry.player.home }}</td>
<td>{{ entry.rating }}</td>
<td>{{ entry.previous }}</td>
<td>{{ entry.games }}</td>
</tr>
{% endfor %}
</table>
{{ page_obj.number }} / {{ paginator.num_pages }}
{% endblock %}"""


class StockGame(models.Model):
    """The usual table of games. The office keeps all of an event's games in one value."""

    event = models.IntegerField()
    round = models.SmallIntegerField()
    white = models.IntegerField()
    black = models.IntegerField()
    outcome = models.CharField(max_length=5)

    class Meta:
        app_label = "benchmarks"


class DefaultPlayerResource(ModelResource):
    """django-import-export with its default options. It builds no search index."""

    number = Field(attribute="number", column_name="id")

    class Meta:
        model = Player
        import_id_fields = ["number"]
        fields = ["number", "name", "sex", "birth_date", "title", "consent"]

    def before_import(self, dataset: Any, **kwargs: Any) -> None:
        self.home_ids = dict(Authority.objects.values_list("path", "pk"))

    def before_save_instance(self, instance: Player, row: Any, **kwargs: Any) -> None:
        instance.home_id = self.home_ids[row["region"]]


class TunedPlayerResource(DefaultPlayerResource):
    """The same, with the options that its documentation recommends for large files."""

    class Meta:
        use_bulk = True
        skip_diff = True
        instance_loader_class = CachedInstanceLoader


class StockListView(ListView):
    """A list page. It uses the office's index of list and rating, and joins in one query."""

    paginate_by = PAGE_SIZE
    template = engines["django"].from_string(LIST_PAGE)

    def get_template_names(self) -> Any:
        return self.template

    def get_queryset(self) -> QuerySet[ListEntry]:
        entries = ranked_entries(self.kwargs["system"]).select_related("player__home")
        sex = self.request.GET.get("sex")
        if sex:
            entries = entries.filter(player__sex=sex)
        region = self.request.GET.get("region")
        if region:
            entries = entries.filter(player__home__path__startswith=region)
        return entries


def latest_entries(system: str) -> QuerySet[ListEntry]:
    latest = RatingList.objects.filter(system=system).latest("date")
    return ListEntry.objects.filter(rating_list=latest)


def ranked_entries(system: str) -> QuerySet[ListEntry]:
    return latest_entries(system).filter(rating__isnull=False).order_by("-rating", "player")


def search_by_icontains(text: str) -> list[Player]:
    """Returns the first page of players whose name contains `text`, in order of name."""
    players = Player.objects.filter(name__icontains=text).select_related("home")
    return list(players.order_by("name")[:20])


urlpatterns = [
    path("stock/<system>/", StockListView.as_view()),
    path("stock-cached/<system>/", cache_page(3600, cache="pages")(StockListView.as_view())),
    path("", include("ratings_office.urls")),
]
