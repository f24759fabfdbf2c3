"""The office's settings, with the views beside this file."""

from ratings_office.settings import *  # noqa: F403

ROOT_URLCONF = "tests.operations.front.views"
