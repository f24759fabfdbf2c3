"""The entry point of `celery --app ratings_office.celery`.

The app itself is in `common`, where every package can import it to define and queue tasks.
"""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_office.settings")

from common.tasks.app import app

__all__ = ["app"]
