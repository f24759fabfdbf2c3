"""Requests through Django's whole stack, with no network or server to hide a difference."""

from io import BytesIO
from itertools import count
from urllib.parse import quote

from django.conf import settings
from django.core.cache import caches
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client

from accounts.models import User
from benchmarks.timing import seconds_for


class Visitor:
    """A lighter test client. Its requests come from many IP addresses, as a crowd's would."""

    def __init__(self, role: str | None = None) -> None:
        self.handler = WSGIHandler()
        self.request_numbers = count()
        self.cookie = ""
        if role:
            name = settings.SESSION_COOKIE_NAME
            self.cookie = f"{name}={logged_in_client(role).cookies[name].value}"

    def time_page(self, address: str) -> float:
        return seconds_for(self._get, address)

    def time_uncached_page(self, address: str) -> float:
        caches["pages"].clear()
        return self.time_page(address)

    def _get(self, address: str) -> None:
        path, _, query = address.partition("?")
        environ = {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": path,
            "QUERY_STRING": quote(query, safe="=&"),
            "SERVER_NAME": "127.0.0.1",
            "SERVER_PORT": "80",
            "HTTP_HOST": "127.0.0.1",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": self.cookie,
            "REMOTE_ADDR": f"127.1.{next(self.request_numbers) % 250}.1",
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(),
        }
        response = self.handler(environ, lambda status, headers: None)
        for _chunk in response:  # A streamed reply does its work as it is read.
            pass
        response.close()
        if response.status_code != 200:
            raise AssertionError(f"{address} gave {response.status_code}")


def logged_in_client(role: str) -> Client:
    client = Client(HTTP_HOST="127.0.0.1")
    client.force_login(User.objects.get(username=role))
    return client
