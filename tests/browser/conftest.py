"""A real browser on a live server.

A script error, a CSP violation or a request to another host fails the test.
"""

import os
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.conftest import client_of

PHONE, DESKTOP = 375, 1280


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.fail("The browser tests need chromium on the PATH.")
    # Playwright keeps an event loop in this thread, which Django would take for asynchronous code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """`open_page(user, width=375, language="zh-hans")` is a page in a new browser profile.

    With no user, it is a visitor's.
    """
    contexts = []
    faults = []

    def on_console(message):
        # A reply such as 403 or 404 is the test's own business, unless it is for a static file.
        is_status = (
            message.text.startswith("Failed to load resource")
            and "/static/" not in message.location["url"]
        )
        if message.type == "error" and not is_status:
            faults.append(f"{message.text} at {message.location['url']}")

    def on_request(request):
        if not request.url.startswith((f"{live_server.url}/", "data:", "blob:")):
            faults.append(f"request to another host: {request.url}")

    def open_one(user=None, width=DESKTOP, language="en", **options):
        context = browser.new_context(
            base_url=live_server.url,
            viewport={"width": width, "height": 800},
            locale={"en": "en", "zh-hans": "zh-CN"}[language],
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "response",
            lambda reply: reply.status >= 500 and faults.append(f"{reply.status} {reply.url}"),
        )
        if user:
            session = client_of(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies(
                [{"name": session.key, "value": session.value, "url": live_server.url}]
            )
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
