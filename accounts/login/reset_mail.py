"""Mails a password-reset link as a job, so that a slow mail server holds up no request."""

from accounts.actors import SCHEDULE, Actor
from accounts.jobs.sealing import seal, unseal
from accounts.jobs.starting import TooManyJobs, after_a_blink, start_job
from accounts.mail import MAIL_TITLE, MailKind, mail_server_fault, try_to_mail
from common.tasks.heartbeats import note_run


def is_mail_server_down() -> bool:
    """Says whether the server has failed a check. One that is slow to answer may yet work."""
    job = after_a_blink(start_job(SCHEDULE, _check_server, title=MAIL_TITLE, safe_to_repeat=True))
    return job.is_done and job.result()


def queue_reset_mail(address: str, subject: str, body: str) -> None:
    """Queues it quietly: an error page would tell a stranger that the address has an account."""
    sealed = seal(body.encode())
    try:
        start_job(SCHEDULE, _send, address, subject, sealed, title=MAIL_TITLE, safe_to_repeat=True)
    except TooManyJobs:
        note_run(MailKind.RESET, succeeded=False)


def _check_server(actor: Actor) -> bool:
    is_down = bool(mail_server_fault())
    if is_down:
        note_run(MailKind.RESET, succeeded=False)
    return is_down


def _send(actor: Actor, address: str, subject: str, sealed_body: bytes) -> None:
    try_to_mail(MailKind.RESET, address, subject, unseal(sealed_body).decode())
