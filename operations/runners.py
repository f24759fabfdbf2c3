"""The server's processes that draw no pages: they run jobs, and without Redis the timers.

Each is a new interpreter, since Windows cannot fork, and yields the processor to pages.
"""

import gc
import logging
import os
import subprocess
import sys
import threading
import time

from celery import Task
from django.conf import settings
from django.db import connections
from django.urls import get_resolver

from accounts.jobs.running import run_next_job
from accounts.jobs.starting import HAS_RUNNERS
from common.commands import NICENESS
from common.tasks.app import PERIODIC_TASKS, app

logger = logging.getLogger("ratings_office.runners")

RUNNERS = 3
POLL_SECONDS = 0.05
LONG_JOB_SECONDS = 5  # Of processor time.


def start_runners() -> None:
    """Starts the processes. Call it before starting the web processes, which must know of them."""
    os.environ[HAS_RUNNERS] = "true"
    duties = ["run_jobs"] * RUNNERS
    if not settings.REDIS_URL:
        duties.append("run_timers")
    for duty in duties:
        threading.Thread(target=_keep_running, args=[duty, _start(duty)], daemon=True).start()


def run_jobs() -> None:
    """Runs jobs until one is long. The process then ends, to give back the memory that it took."""
    _end_with_the_server()
    get_resolver().url_patterns  # noqa: B018 - imports the office now, so the first job is quick
    gc.freeze()  # So that collections during a job do not walk the modules.
    while True:
        started = time.process_time()
        if not run_next_job():
            time.sleep(POLL_SECONDS)
            continue
        connections.close_all()
        if time.process_time() - started > LONG_JOB_SECONDS:
            return


def run_timers() -> None:
    """Stands in for Celery's beat, with a thread for each periodic task."""
    _end_with_the_server()
    app.autodiscover_tasks(force=True)  # Imports each package's tasks.py, as a worker does.
    for name, periodic in PERIODIC_TASKS.items():
        arguments = (app.tasks[name], periodic.seconds)
        threading.Thread(target=_repeat, args=arguments, name=name, daemon=True).start()
    threading.Event().wait()


def _repeat(task: Task, seconds: int) -> None:
    while True:
        task.apply()  # This logs a failure rather than raising it, so the loop goes on.
        connections.close_all()
        time.sleep(seconds)


def _keep_running(duty: str, process: "subprocess.Popen[bytes]") -> None:
    while True:
        with process:
            if process.wait():
                logger.warning("A runner ended with status %s", process.returncode)
                time.sleep(1)
        process = _start(duty)


def _start(duty: str) -> "subprocess.Popen[bytes]":
    """Starts a process at low priority. Ctrl+C does not reach it, since it ends with the server."""
    code = f"import django; django.setup(); import {__name__} as runners; runners.{duty}()"
    # It finds code where the server does, and with -P, not in the current folder.
    command = [sys.executable, "-P", "-c", code]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, creationflags=flags
        )
    process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, process_group=0)
    niceness = os.getpriority(os.PRIO_PROCESS, 0) + NICENESS
    os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process


def _end_with_the_server() -> None:
    """Ends this process when its input closes, which it does even if the server is killed."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
