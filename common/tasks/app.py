"""The Celery app. With no REDIS_URL, a task runs in the process that asks for it."""

import ssl
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from celery import Celery, Task, states
from django.conf import settings
from django.utils.translation import gettext_noop

from common.tasks.heartbeats import note_run


class PeriodicTask(NamedTuple):
    seconds: int
    title: str  # Translated where it is shown.


# Beat reads this table, and so does the timer in `serve`. Each task does only what is due.
PERIODIC_TASKS = {
    "publication.tasks.do_what_is_due": PeriodicTask(
        seconds=60, title=gettext_noop("Issuing the lists that are due")
    ),
    "tournaments.tasks.send_reminders": PeriodicTask(
        seconds=600, title=gettext_noop("Reminding arbiters")
    ),
    "accounts.tasks.mail_notices": PeriodicTask(seconds=60, title=gettext_noop("Mailing notices")),
    "families.tasks.attend_to_families": PeriodicTask(
        seconds=60, title=gettext_noop("Mailing families")
    ),
    "operations.tasks.keep_house": PeriodicTask(
        seconds=600, title=gettext_noop("Nightly backup and tidying")
    ),
}


class OfficeTask(Task):
    """Notes each run of a periodic task, for the status page."""

    def after_return(self, status: str, *outcome: object) -> None:
        if self.name in PERIODIC_TASKS:
            note_run(self.name, succeeded=status == states.SUCCESS)


# Left to itself, kombu accepts any certificate.
_VERIFIED_TLS = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}

# Celery puts the current folder first on the import path, so make that the office's own code.
with chdir(Path(__file__).parents[2]):
    app = Celery("ratings_office", task_cls=OfficeTask)
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_use_ssl=_VERIFIED_TLS if settings.REDIS_URL.startswith("rediss://") else False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A Redis that hangs counts as unreachable.
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5},
    task_always_eager=not settings.REDIS_URL,
    task_ignore_result=True,
    task_publish_retry=False,
    # Every task is safe to repeat, so one whose worker died is handed out again.
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    timezone=settings.TIME_ZONE,
    beat_schedule_filename=str(settings.HOME / "beat-schedule"),
    beat_schedule={
        name: {"task": name, "schedule": task.seconds, "options": {"expires": task.seconds}}
        for name, task in PERIODIC_TASKS.items()
    },
)
app.autodiscover_tasks()
