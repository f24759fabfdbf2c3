"""The office's settings, with the views beside this file."""

from ratings_office.settings import *  # noqa: F403

ROOT_URLCONF = "tests.operations.front.views"
REDIS_URL = "redis://127.0.0.1"  # Never used, but `run_server` then starts no tasks.
