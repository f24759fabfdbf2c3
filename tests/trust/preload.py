"""Imported once, by the process that `forks` copies, so each copy starts in milliseconds."""

import gc
import os
from importlib import import_module

import django
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

os.environ["DJANGO_SETTINGS_MODULE"] = "ratings_office.settings"
django.setup()
get_resolver().url_patterns  # noqa: B018 - imports every page
for name, app in get_commands().items():
    if not app.startswith(("django", "allauth", "ninja")):
        load_command_class(app, name)
for module in (
    "tests.trust.season",
    "tests.trust.forks",
    "psycopg",
    "celery.apps.worker",
    "kombu.transport.redis",
):
    import_module(module)
import_module("players.names").sounds("王伟")  # Loads the dictionaries.
gc.freeze()
