"""Whether the schedule, the worker, mail and backups are working."""

import shutil
from collections.abc import Iterator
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
from common.tasks.app import PERIODIC_TASKS, app
from common.tasks.heartbeats import changed_at, last_run
from common.templatetags.office import moment
from operations.housekeeping import kept_backups

LATE_AFTER = timedelta(minutes=10)
BACKUP_OLD_AFTER = timedelta(hours=36)
LOW_DISK_BYTES = 1 << 30


class Check(NamedTuple):
    title: str
    is_well: bool
    detail: str


@officer_page
def status(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_officer()
    context = {
        "groups": {
            _("Services"): [check_worker(), _mail(), _disk(), _backup()],
            _("The schedule"): list(_schedule()),
        },
        "backups": [(path.name, path.stat().st_size) for path in kept_backups()],
        "backup_folder": settings.BACKUP_FOLDER,
        "database": connection.display_name,
    }
    return render(request, "operations/status.html", context)


def check_worker() -> Check:
    title = _("Background worker")
    if not settings.REDIS_URL:
        return Check(
            title, True, _("None is needed: without Redis, the server runs the tasks itself.")
        )
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            workers = len(app.control.ping(timeout=1, connection=broker))
    except (OperationalError, RedisError):
        return Check(
            title,
            False,
            _("Redis cannot be reached. Pages still work, but the schedule has stopped."),
        )
    return Check(title, workers > 0, _("Workers answering: %(count)s") % {"count": workers})


def _mail() -> Check:
    if not settings.HAS_MAIL_SERVER:
        return Check(_("Mail"), True, _("No mail server is set, so notices show only on the desk."))
    late = unmailed_notices().filter(created_at__lt=timezone.now() - LATE_AFTER).count()
    return Check(
        _("Mail"), not late, _("Notices that could not be mailed yet: %(count)s") % {"count": late}
    )


def _disk() -> Check:
    free = shutil.disk_usage(settings.HOME).free
    return Check(
        _("Disk"), free >= LOW_DISK_BYTES, _("%(size)s free") % {"size": filesizeformat(free)}
    )


def _backup() -> Check:
    if not (backups := kept_backups()):
        return Check(
            _("Last backup"),
            False,
            _("None yet. One is made each night, or by `ratings-office backup`."),
        )
    made_at = changed_at(backups[0])
    return Check(_("Last backup"), timezone.now() - made_at < BACKUP_OLD_AFTER, moment(made_at))


def _schedule() -> Iterator[Check]:
    for name, (seconds, title) in PERIODIC_TASKS.items():
        if run := last_run(name):
            on_time = timezone.now() - run.at < timedelta(seconds=seconds) + LATE_AFTER
            detail = (
                _("Last ran at %(moment)s")
                if run.succeeded
                else _("Failed at %(moment)s. See the server's log.")
            )
            yield Check(_(title), run.succeeded and on_time, detail % {"moment": moment(run.at)})
        else:
            yield Check(_(title), False, _("Has not run yet."))
