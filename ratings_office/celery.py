"""The Celery app, under the name that `celery --app ratings_office.celery` loads."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_office.settings")

from common.tasks.app import app

__all__ = ["app"]
