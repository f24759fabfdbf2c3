"""The status page: whether the schedule, the worker, mail and backups are working."""

import shutil
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError
from redis import RedisError

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.notices import unmailed_notices
from common.tasks.app import PERIODIC_TASKS, PeriodicTask, app
from common.tasks.heartbeats import changed_at, last_run
from common.templatetags.office import moment
from operations.housekeeping import kept_backups

LATE_AFTER = timedelta(minutes=10)
BACKUP_OLD_AFTER = timedelta(hours=36)
LOW_DISK_BYTES = 2**30


class StatusCheck(NamedTuple):
    title: str
    detail: str
    ok: bool


@officer_page
def status(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_officer()
    services = [check_worker(), _check_mail(), _check_disk(), _check_backup()]
    schedule = [_check_task(name, task) for name, task in PERIODIC_TASKS.items()]
    context = {
        "groups": {_("Services"): services, _("The schedule"): schedule},
        "backups": [(path.name, path.stat().st_size) for path in kept_backups()],
        "backup_folder": settings.BACKUP_FOLDER,
        "database": connection.display_name,
    }
    return render(request, "operations/status.html", context)


def check_worker() -> StatusCheck:
    title = _("Background worker")
    if not settings.REDIS_URL:
        detail = _("None is needed: without Redis, the server runs the tasks itself.")
        return StatusCheck(title, detail, ok=True)
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            workers = len(app.control.ping(timeout=1, connection=broker))
    except (OperationalError, RedisError):
        detail = _("Redis cannot be reached. Pages still work, but the schedule has stopped.")
        return StatusCheck(title, detail, ok=False)
    detail = _("Workers answering: %(count)s") % {"count": workers}
    return StatusCheck(title, detail, ok=workers > 0)


def _check_mail() -> StatusCheck:
    title = _("Mail")
    if not settings.HAS_MAIL_SERVER:
        detail = _("No mail server is set, so notices show only on the desk.")
        return StatusCheck(title, detail, ok=True)
    late = unmailed_notices().filter(created_at__lt=timezone.now() - LATE_AFTER).count()
    detail = _("Notices that could not be mailed yet: %(count)s") % {"count": late}
    return StatusCheck(title, detail, ok=not late)


def _check_disk() -> StatusCheck:
    free = shutil.disk_usage(settings.HOME).free
    detail = _("%(size)s free") % {"size": filesizeformat(free)}
    return StatusCheck(_("Disk"), detail, ok=free >= LOW_DISK_BYTES)


def _check_backup() -> StatusCheck:
    title = _("Last backup")
    backups = kept_backups()
    if not backups:
        detail = _("None yet. One is made each night, or by `ratings-office backup`.")
        return StatusCheck(title, detail, ok=False)
    made_at = changed_at(backups[0])
    return StatusCheck(title, moment(made_at), ok=timezone.now() - made_at < BACKUP_OLD_AFTER)


def _check_task(name: str, task: PeriodicTask) -> StatusCheck:
    title = _(task.title)
    run = last_run(name)
    if not run:
        return StatusCheck(title, _("Has not run yet."), ok=False)
    if not run.succeeded:
        detail = _("Failed at %(moment)s. See the server's log.") % {"moment": moment(run.at)}
        return StatusCheck(title, detail, ok=False)
    on_time = timezone.now() - run.at < timedelta(seconds=task.seconds) + LATE_AFTER
    return StatusCheck(title, _("Last ran at %(moment)s") % {"moment": moment(run.at)}, ok=on_time)
