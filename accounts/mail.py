"""Sending mail, and knowing whether it works."""

import logging
import smtplib
from email.utils import parseaddr, quote

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.identity import OfficeIdentity, read_identity
from common.findings import text
from common.tasks.heartbeats import note_run

logger = logging.getLogger("ratings_office.mail")

CHECK_SECONDS = 5
MAIL_TITLE = text("Sending mail")  # Of the jobs that do it. No request waits for the server.
# SMTP's own errors are OSErrors. An address or password that it cannot carry is a ValueError.
MAIL_ERRORS = (OSError, ValueError)


class MailKind(models.TextChoices):
    """What the office mails. The value names the heartbeat of its last attempt."""

    NOTICE = "mail.notice", _("Receipts, reminders and other notices")
    INVITATION = "mail.invitation", _("Invitations by mail")
    RESET = "mail.reset", _("Password resets by mail")
    FAMILY = "mail.family", _("Mail to families")


def try_to_mail(
    kind: MailKind, address: str, subject: str, body: str, headers: dict[str, str] | None = None
) -> bool:
    """Sends a message, and returns whether it went. The outcome is noted for the status page."""
    one_line_subject = " ".join(subject.split())
    identity = read_identity()
    signature = f"{identity.own_name}\n{identity.contact}".strip()
    if signature:
        body = f"{body.rstrip()}\n\n-- \n{signature}"
    try:
        message = EmailMessage(
            one_line_subject, body, _sender(identity), [address], headers=headers
        )
        went = bool(message.send())
    except MAIL_ERRORS as cause:
        logger.warning("Mail could not be sent: %s", cause)
        went = False
    note_run(kind, succeeded=went)
    return went


def _sender(identity: OfficeIdentity) -> str:
    """Returns EMAIL_FROM, under the office's name unless it has a name of its own."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name or not identity.own_name:
        return settings.DEFAULT_FROM_EMAIL
    return f'"{quote(identity.own_name)}" <{address}>'


def mail_server_fault() -> str:
    """Returns why the server would take no mail from the office now, or "" if it would.

    It logs in and names the sender, but names no recipient and sends nothing.
    """
    try:
        with get_connection(timeout=CHECK_SECONDS) as backend:
            if isinstance(backend, EmailBackend) and backend.connection:  # The console has none.
                _offer_sender(backend.connection)
    except MAIL_ERRORS as cause:
        logger.warning("The mail server cannot be used: %s", cause)
        return _describe(cause)
    return ""


def _offer_sender(server: smtplib.SMTP) -> None:
    _name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sanitize_address(sender, "utf-8"))
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, reply, sender)


def _describe(cause: Exception) -> str:
    if not isinstance(cause, smtplib.SMTPResponseException):
        return str(cause) or type(cause).__name__
    reply = cause.smtp_error
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return f"{cause.smtp_code} {words}"
