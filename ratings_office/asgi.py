"""The ASGI application that `serve` runs."""

import gc
import multiprocessing
import os
import threading

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from operations.front.application import Front


def exit_with(server: multiprocessing.process.BaseProcess) -> None:
    """Exits when the server does. Granian's workers would outlive a kill, and keep the port."""
    server.join()
    os._exit(1)


server = multiprocessing.parent_process()
if server:
    threading.Thread(target=exit_with, args=[server], daemon=True).start()

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_office.settings")
application = Front(get_wsgi_application())
get_resolver().url_patterns  # noqa: B018 - imports the office now, so the first page is quick
gc.freeze()  # Or each full collection would stop every page for 0.1 s, to walk the modules.
