"""Reading the desk's pages and sending their forms, as a browser would."""

import html
import re

from accounts.jobs.running import run_next_job
from tests.office import AMATEUR, report_of, submitted

PAPERWORK = {"program": "Swiss-Manager", "organiser_qualified": True, "entry_fees": 0}


def after_the_job(client, reply):
    """Runs the job whose progress page the reply leads to, and returns the page after it."""
    assert reply.url.startswith("/desk/jobs/")
    assert run_next_job()
    return client.get(reply.url, follow=True)


def words(reply):
    """What the page's main part says."""
    page = reply.content.decode()
    main = re.search(r"<main.*</main>", page, re.S)
    without_tags = re.sub(r"<[^>]+>", " ", main[0] if main else page)
    return " ".join(html.unescape(without_tags).split())


def hidden(reply):
    fields = re.findall(
        r'<input type="hidden" name="(\w+)" value="([^"]*)"', reply.content.decode()
    )
    return {name: html.unescape(value) for name, value in fields}


def send(client, shown, **typed):
    """Posts the form of the page `shown`. `reason_x` is the field `reason-x`."""
    query = shown.request.get("QUERY_STRING")
    address = shown.request["PATH_INFO"] + (f"?{query}" if query else "")
    typed = {name.replace("reason_", "reason-"): value for name, value in typed.items()}
    return client.post(address, hidden(shown) | typed, follow=True)


def clean_report(actor, start, games="A-B:1 C-D:=", **facts):
    """Submitted, and without a breach if it is not late."""
    return submitted(report_of(AMATEUR, start, games, **PAPERWORK | facts), actor)
