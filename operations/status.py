"""The status page: whether the schedule, the worker, mail and backups are working."""

import shutil
import time
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError
from redis import RedisError

from accounts.access import officer_page
from accounts.actors import SCHEDULE, Actor
from accounts.jobs.starting import after_a_blink, find_job, start_job
from accounts.mail import MAIL_TITLE, MailKind, mail_server_fault
from accounts.models import AuditEntry
from accounts.notices import unmailed_notices
from common.findings import Refusal
from common.tasks.app import PERIODIC_TASKS, PeriodicTask, app
from common.tasks.heartbeats import changed_at, last_run
from common.templatetags.office import moment
from operations.housekeeping import kept_backups

LATE_AFTER = timedelta(minutes=10)
BACKUP_OLD_AFTER = timedelta(hours=36)
MAIL_SHOWN_FOR = timedelta(days=7)
MAIL_CHECK_KEPT_SECONDS = 120
LOW_DISK_BYTES = 2**30


class StatusCheck(NamedTuple):
    title: str
    detail: str
    ok: bool


@officer_page
def status(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require_officer()
    services = [check_worker(), *_check_mail(), _check_disk(), _check_backup()]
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


def _check_mail() -> list[StatusCheck]:
    """Checks the mail server, and each kind of mail that the office has tried to send lately."""
    if not settings.HAS_MAIL_SERVER:
        detail = _("No mail server is set, so notices show only on the desk.")
        return [StatusCheck(_("Mail"), detail, ok=True)]
    kinds = [_check_mail_kind(kind) for kind in MailKind]
    return [_check_mail_server(), *filter(None, kinds)]


def _check_mail_server() -> StatusCheck:
    fault = _recent_mail_fault()
    if fault is None:
        detail = _("The mail server has not answered yet. Reload this page in a few seconds.")
        return StatusCheck(_("Mail"), detail, ok=False)
    if fault:
        detail = _("The mail server cannot be used: %(cause)s") % {"cause": fault}
    else:
        detail = _("The mail server answers, and accepts the office as a sender.")
    return StatusCheck(_("Mail"), detail, ok=not fault)


def _recent_mail_fault() -> str | None:
    """Has a job ask the server. If that is slow, it returns what the last one found, or None."""
    last = find_job(SCHEDULE, _ask_mail_server)
    try:
        job = start_job(SCHEDULE, _ask_mail_server, title=MAIL_TITLE, safe_to_repeat=True)
    except Refusal as refusal:  # Such as for a full disk, which this page must live to show.
        return str(refusal)
    for each in (after_a_blink(job), last):
        if each and each.is_done and time.time() - each.finished_at < MAIL_CHECK_KEPT_SECONDS:
            return str(each.result())
    return None


def _ask_mail_server(actor: Actor) -> str:
    return mail_server_fault()


def _check_mail_kind(kind: MailKind) -> StatusCheck | None:
    title = str(kind.label)
    stuck = _count_stuck_notices() if kind == MailKind.NOTICE else 0
    if stuck:
        detail = _("Notices that could not be mailed yet: %(count)s") % {"count": stuck}
        return StatusCheck(title, detail, ok=False)
    attempt = last_run(kind)
    if not attempt or timezone.now() - attempt.at > MAIL_SHOWN_FOR:
        return None
    if attempt.succeeded:
        detail = _("Last mailed at %(moment)s")
    else:
        detail = _("The last one could not be mailed, at %(moment)s. See the server's log.")
    return StatusCheck(title, detail % {"moment": moment(attempt.at)}, ok=attempt.succeeded)


def _count_stuck_notices() -> int:
    now = timezone.now()
    awaiting_retry = Q(mail_after__gt=now)
    late = Q(created_at__lt=now - LATE_AFTER)
    return unmailed_notices().filter(awaiting_retry | late).count()


def _check_disk() -> StatusCheck:
    free = shutil.disk_usage(settings.HOME).free
    detail = _("%(size)s free") % {"size": filesizeformat(free)}
    return StatusCheck(_("Disk"), detail, ok=free >= LOW_DISK_BYTES)


def _check_backup() -> StatusCheck:
    title = _("Last backup")
    details_by_time = {}
    for path in kept_backups():
        made_at = changed_at(path)
        details_by_time[made_at] = moment(made_at)
    # The command writes wherever it is told to, so only the audit log knows of its backups.
    by_command = AuditEntry.objects.filter(action="backup").order_by("pk").last()
    if by_command:
        detail = _("%(moment)s, by `ratings-office backup`") % {"moment": moment(by_command.at)}
        details_by_time[by_command.at] = detail
    if not details_by_time:
        detail = _("None yet. One is made each night, or by `ratings-office backup`.")
        return StatusCheck(title, detail, ok=False)
    latest = max(details_by_time)
    is_recent = timezone.now() - latest < BACKUP_OLD_AFTER
    return StatusCheck(title, details_by_time[latest], ok=is_recent)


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
