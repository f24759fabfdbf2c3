"""The web server."""

import pkgutil
import socket
import threading
import time
from collections.abc import Callable

from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from common.findings import Refusal, text

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
POLL_SECONDS = 0.01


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


def when_listening(host: str, port: int, announce: Callable[[], None]) -> None:
    """Has a thread call `announce` once the port answers. Granian has no hook for that moment."""
    address = resolve_host(host)
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    own_address = LOOPBACK_FOR.get(address, address)

    def is_listening() -> bool:
        with socket.socket(family) as probe:
            return probe.connect_ex((own_address, port)) == 0

    def wait_and_announce() -> None:
        while not is_listening():
            time.sleep(POLL_SECONDS)
        announce()

    threading.Thread(target=wait_and_announce, daemon=True).start()


def run_server(host: str, port: int, processes: int) -> None:
    """Serves until told to stop. This process only looks after those that do the work."""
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
    # Granian's own loader would look in the current folder first, and run whatever it found.
    server.serve(target_loader=pkgutil.resolve_name)
