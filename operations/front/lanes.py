"""The lanes: a few threads for each kind of request, so that one kind cannot hold up another."""

from enum import Enum, auto

from django.conf import settings

READING_METHODS = ("GET", "HEAD")
# These are spelt out, since resolving each address would be slow on the event loop.
CALCULATOR = "/calculator/"
SECOND_STEP = "/accounts/2fa/authenticate/"


class Lane(Enum):
    PUBLIC = auto()
    DOWNLOADS = auto()
    DESK = auto()
    LOG_INS = auto()
    CHANGES = auto()


# A thread lasts as long as its process and keeps one connection, so these bound the connections.
THREADS = {
    Lane.PUBLIC: 3,  # More would only take turns at the interpreter.
    Lane.DOWNLOADS: 1,
    Lane.DESK: 3,
    Lane.LOG_INS: 1,  # Hashing a password takes a whole core.
    Lane.CHANGES: 4,  # These may wait for a lock.
}


def choose_lane(method: str, path: str) -> Lane:
    """Returns the lane in which a request runs."""
    if path == CALCULATOR and method == "POST":
        return Lane.DESK  # It reads a file, which is slow, but takes no lock.
    if path == SECOND_STEP:
        return Lane.DESK  # It must not queue behind uploads, but a recovery code takes the lock.
    if method not in READING_METHODS:
        return Lane.LOG_INS if path == settings.LOGIN_URL else Lane.CHANGES
    if path.startswith(("/desk/", "/accounts/")):
        return Lane.DESK
    if path.endswith((".csv", ".xlsx")):
        return Lane.DOWNLOADS
    return Lane.PUBLIC
