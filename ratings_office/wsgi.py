import multiprocessing
import os
import threading

from django.core.wsgi import get_wsgi_application


def end_with(server: multiprocessing.process.BaseProcess) -> None:
    """Granian's workers would outlive a server that is killed, and keep its port from the next one."""
    server.join()
    os._exit(1)


if server := multiprocessing.parent_process():
    threading.Thread(target=end_with, args=[server], daemon=True).start()

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_office.settings")
application = get_wsgi_application()
