"""Saves a page from reading the amendments once for each of its rows."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tournaments.amendments import amendments_read_once

Handler = Callable[[HttpRequest], HttpResponse]


def read_amendments_once(get_response: Handler) -> Handler:
    return amendments_read_once()(get_response)
