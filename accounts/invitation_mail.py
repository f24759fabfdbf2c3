"""Mails an invitation's link as a job, so that a slow mail server holds up no request."""

from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.invitations import VALID_DAYS
from accounts.jobs.sealing import seal, unseal
from accounts.jobs.starting import after_a_blink, start_job
from accounts.mail import MAIL_TITLE, MailKind, try_to_mail
from accounts.notices import notify
from accounts.tokens import digest_of
from common.findings import Refusal, text


def mail_invitation(actor: Actor, email: str, link: str) -> bool | None:
    """Returns whether the link went, or None if that is not known after a blink."""
    sealed_link = seal(link.encode())
    try:
        job = start_job(actor, _send, email, sealed_link, title=MAIL_TITLE, safe_to_repeat=True)
    except Refusal:  # The invitation is stored by now, so its link must still be shown.
        return False
    job = after_a_blink(job)
    return bool(job.result()) if job.is_finished else None


def _send(actor: Actor, email: str, sealed_link: bytes) -> bool:
    link = unseal(sealed_link).decode()
    body = _(
        "You are invited to the ratings office. "
        "Open this link within %(days)s days to create your account:"
    ) % {"days": VALID_DAYS}
    subject = _("Your invitation to the ratings office")
    went = try_to_mail(MailKind.INVITATION, email, subject, f"{body}\n\n{link}")
    if not went and actor.user:
        notify(
            [actor.user],
            key=f"invitation:{digest_of(link)}",
            subject=text("The invitation could not be mailed to %(email)s", email=email),
            body=text("Send its link yourself, or cancel the invitation and make another."),
        )
    return went
