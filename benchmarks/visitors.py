"""Requests through Django's whole stack in this process, so that no network or server hides a difference."""

from io import BytesIO
from itertools import count
from urllib.parse import quote

from django.conf import settings
from django.core.cache import caches
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client

from accounts.models import User


class Visitor:
    """Leaner than the test client. Each request comes from another address, as a crowd's would."""

    def __init__(self, role: str | None = None) -> None:
        self.handler, self.addresses = WSGIHandler(), count()
        self.cookie = ""
        if role:
            name = settings.SESSION_COOKIE_NAME
            self.cookie = f"{name}={client_of(role).cookies[name].value}"

    def get(self, address: str) -> int:
        """Returns the size of the reply."""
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
            "REMOTE_ADDR": f"127.1.{next(self.addresses) % 250}.1",
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(),
        }
        response = self.handler(environ, lambda status, headers: None)
        size = sum(map(len, response))
        response.close()
        if response.status_code != 200:
            raise AssertionError(f"{address} gave {response.status_code}")
        return size

    def get_uncached(self, address: str) -> int:
        caches["pages"].clear()
        return self.get(address)


def client_of(role: str) -> Client:
    client = Client(HTTP_HOST="127.0.0.1")
    client.force_login(User.objects.get(username=role))
    return client
