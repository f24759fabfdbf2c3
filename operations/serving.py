"""The web server, and the timer that stands in for Celery's beat when there is no Redis."""

import pkgutil
import socket
import threading
import time

from celery import Task
from django.conf import settings
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from common.findings import Refusal, text
from common.tasks.app import PERIODIC_TASKS, app


def resolve_host(host: str) -> str:
    """Returns the IP address of a name such as `localhost`. Granian takes only addresses."""
    if ":" in host:
        return host.strip("[]")
    try:
        return socket.gethostbyname(host)
    except (OSError, UnicodeError) as cause:
        raise Refusal(
            text("--host %(host)s is not an address or a known name.", host=host)
        ) from cause


def require_free_port(host: str, port: int) -> None:
    """Refuses a port in use. Granian would share it, and get half of another office's requests."""
    address = resolve_host(host)
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, port), family=family).close()
    except (OSError, OverflowError) as cause:
        raise Refusal(
            text(
                "Port %(port)s cannot be used (%(cause)s). Choose another with --port.",
                port=port,
                cause=cause,
            )
        ) from cause


def run_server(host: str, port: int, processes: int) -> None:
    """Serves until told to stop. The timers run in this process, which serves no requests."""
    connections.close_all()
    server = Granian(
        "ratings_office.asgi:application",
        address=resolve_host(host),
        port=port,
        interface=Interfaces.ASGINL,
        workers=processes,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    if not settings.REDIS_URL:
        server.on_startup(start_timers)
    # Granian's own loader would look in the current folder first, and run whatever it found.
    server.serve(target_loader=pkgutil.resolve_name)


def start_timers() -> None:
    """Starts a thread for each periodic task."""
    app.autodiscover_tasks(force=True)  # Imports each package's tasks.py, as a worker does.
    for name, periodic in PERIODIC_TASKS.items():
        arguments = (app.tasks[name], periodic.seconds)
        threading.Thread(target=_repeat, args=arguments, name=name, daemon=True).start()


def _repeat(task: Task, seconds: int) -> None:
    while True:
        task.apply()  # This logs a failure rather than raising it, so the loop goes on.
        connections.close_all()
        time.sleep(seconds)
