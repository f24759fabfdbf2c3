"""The Celery app. With no REDIS_URL, a task runs in the process that asks for it."""

import logging
import os

from celery import Celery, Task
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_office.settings")
logger = logging.getLogger(__name__)

# Seconds between runs. Beat reads this table, and so does the timer in `serve`. Each task does only what is due.
PERIODIC_TASKS = {
    "publication.tasks.do_what_is_due": 60,
    "tournaments.tasks.send_reminders": 600,
    "accounts.tasks.mail_notices": 60,
    "ratings_office.tasks.keep_house": 600,
}

app = Celery("ratings_office")
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_connect_timeout": 2},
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
        name: {"task": name, "schedule": seconds, "options": {"expires": seconds}}
        for name, seconds in PERIODIC_TASKS.items()
    },
)
app.autodiscover_tasks()


def queue(task: Task, *arguments: object) -> None:
    """Runs `task` once the transaction commits: on a worker, or here if there is no Redis or it is away."""

    def send() -> None:
        try:
            task.delay(*arguments)
        except OperationalError as cause:
            logger.warning("Redis is away (%s), so %s runs in this process", cause, task.name)
            task.apply(arguments)

    transaction.on_commit(send)
