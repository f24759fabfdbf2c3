"""Lets each form act once, with nothing needed in its template or view."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from common.http.sent_forms.replies import LAST_FORM_COOKIE, SuccessPage, reply_again, reply_to_keep
from common.http.sent_forms.store import TOKEN_FIELD, SentForm

logger = logging.getLogger(__name__)


class FormSending:
    """Follows one request, from taking its form's lock to keeping its reply."""

    def __init__(self, request: HttpRequest, until_replied: ExitStack) -> None:
        self.request = request
        self.until_replied = until_replied
        self.form: SentForm | None = None
        self.has_committed = False
        self.earlier_messages = 0

    def start(self) -> HttpResponse | None:
        """Returns a reply if the form has acted already, or None to let the view run."""
        form = SentForm(self.request)
        try:
            self.until_replied.enter_context(form.lock())
        except (OSError, sqlite3.Error) as cause:
            # A full disk must not stop people from logging in.
            logger.warning("A form could not be locked: %r", cause)
        kept = form.kept_reply()
        if kept:
            return reply_again(self.request, kept)
        self.form = form
        self.earlier_messages = len(messages.get_messages(self.request))
        self.until_replied.enter_context(connection.execute_wrapper(self._watch_for_writes))
        return None

    def finish(self, response: HttpResponse) -> None:
        """Keeps the reply if the form has acted."""
        if not self.form or not self._has_acted(response):
            return
        response.set_cookie(
            LAST_FORM_COOKIE, self.form.name, secure=settings.HTTPS, httponly=True, samesite="Lax"
        )
        try:
            self.form.keep(reply_to_keep(self.request, response))
        except OSError as cause:
            # The work is done, and its sender must be told so.
            logger.warning("A form's reply could not be kept: %r", cause)

    def _has_acted(self, response: HttpResponse) -> bool:
        """Says whether the form did its work. If not, sending it again is a new attempt."""
        if isinstance(response, SuccessPage):
            return True
        if not isinstance(response, HttpResponseRedirect):
            return False
        if response.status_code == HTTPStatus.TEMPORARY_REDIRECT:
            return False  # The form is only sent on to another address.
        if response.url.startswith(f"{settings.LOGIN_URL}?"):
            return False
        new_messages = list(messages.get_messages(self.request))[self.earlier_messages :]
        has_error = any(message.level == messages.ERROR for message in new_messages)
        return self.has_committed or not has_error

    def _watch_for_writes(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        result = execute(sql, *arguments)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            transaction.on_commit(self._note_commit)
        return result

    def _note_commit(self) -> None:
        self.has_committed = True


class ActOnceMiddleware:
    """Answers a form's second sending with the reply to its first.

    It stands outside the session's middleware, so that it keeps a reply with all its cookies. It
    answers before the CSRF check, which a log-in form fails once its first sending has logged in.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return self.get_response(request)
        with ExitStack() as until_replied:
            sending = FormSending(request, until_replied)
            request.META["form_sending"] = sending
            response = self.get_response(request)
            sending.finish(response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        sending = request.META.get("form_sending")
        is_api = getattr(view, "csrf_exempt", False)
        if sending and not is_api and TOKEN_FIELD in request.POST:
            return sending.start()
        return None
