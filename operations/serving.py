"""The web server, and the timer that stands in for Celery's beat when there is no Redis."""

import socket
import threading
import time

from celery import Task
from django.conf import settings
from django.db import connections
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from common.findings import Refusal, text
from common.tasks.app import PERIODIC_TASKS

THREADS_A_PROCESS = (
    8  # Each holds a database connection. Spare ones serve pages while others wait to write.
)


def require_free_port(host: str, port: int) -> None:
    """Granian would share a port with another office, and each would get half of the requests."""
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except (OSError, OverflowError) as cause:
        raise Refusal(
            text(
                "Port %(port)s cannot be used (%(cause)s). Choose another with --port.",
                port=port,
                cause=cause,
            )
        ) from cause


def run_server(host: str, port: int, processes: int) -> None:
    """Returns when the server is told to stop. The timer runs in this process, which serves no requests."""
    connections.close_all()
    server = Granian(
        "ratings_office.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS_A_PROCESS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    if not settings.REDIS_URL:
        server.on_startup(start_timers)
    server.serve()


def start_timers() -> None:
    for name, periodic in PERIODIC_TASKS.items():
        threading.Thread(
            target=_repeat, args=(import_string(name), periodic.seconds), name=name, daemon=True
        ).start()


def _repeat(task: Task, seconds: int) -> None:
    while True:
        task.apply()  # Which logs a failure rather than raising it, so the next turn tries again.
        connections.close_all()
        time.sleep(seconds)
