"""A server like `serve`'s, with views that are large, slow or waiting. Run it with a port."""

import hashlib
import sys
import time

from django.conf import settings
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from common.http.rate_limits import rate_limited
from common.http.waiting import NotReady

LARGE = bytes(range(256)) * 80_000  # More than the sockets' buffers hold.


def stored(request):
    return FileResponse((settings.HOME / "stored").open("rb"))


def streamed(request):
    return StreamingHttpResponse(LARGE[at : at + 9999] for at in range(0, len(LARGE), 9999))


def broken(request):
    return StreamingHttpResponse(str(1 / number) for number in (1, 0))


@rate_limited("made", limit=24, per_seconds=10**9)
def made(request):
    file = settings.HOME / "made"
    (settings.HOME / f"asked-{request.GET['by']}").touch()
    return FileResponse(file.open("rb")) if file.exists() else NotReady(file)


@csrf_exempt
def locked(request):
    (settings.HOME / "waiting").touch()
    while not (settings.HOME / "unlocked").exists():
        time.sleep(0.05)
    return HttpResponse("unlocked")


@csrf_exempt
def echo(request):
    digest = hashlib.sha256(request.read()).hexdigest()
    with (settings.HOME / "received").open("a") as received:
        print(digest, file=received)
    return HttpResponse(f"{request.path} {request.headers.get('X-Forwarded-For')} {digest}")


urlpatterns = [
    path("healthz", lambda request: HttpResponse("ok")),
    path("stored", stored),
    path("streamed", streamed),
    path("page", lambda request: HttpResponse(LARGE)),
    path("broken", broken),
    path("made.csv", made),
    re_path("^echo", echo),
    re_path("locked|accounts/login/", locked),
]

if __name__ == "__main__":
    import django

    from operations.serving import run_server

    django.setup()
    run_server("localhost", int(sys.argv[1]), processes=1)
