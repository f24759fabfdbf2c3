"""One request as one role, undone afterwards, and what came of it."""

import io
import zipfile
from copy import deepcopy
from typing import NamedTuple

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.actors import Actor
from accounts.notices import notify
from accounts.tokens import create_token
from common.findings import Text
from operations.backups.archive import office_tables
from tests.conftest import client_of
from tests.office import undone
from tests.trust.archive_scene import add_archive
from tests.trust.scene import stage_imports


class Reply(NamedTuple):
    status: int
    headers: dict
    content: bytes
    changes: list

    @property
    def is_refusal(self):
        return self.status in (401, 403, 404) or self.headers.get("Location", "").startswith(
            settings.LOGIN_URL
        )

    @property
    def text(self):
        """Its headers and its content, unzipped if it is a workbook."""
        content = self.content
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as parts:
                content = b"".join(map(parts.read, parts.namelist()))
        return str(self.headers) + content.decode(errors="replace")


class Visitor:
    """With a session, a second factor, a notice and an API token, unless `user` is None."""

    def __init__(self, user, scene):
        self.user = user
        self.scene = scene | {
            "email": user.email if user else "",
            "staged": "0",
            "staged_past": "0",
        }
        if "job" in scene:
            self.scene |= add_archive(scene)
        self.client = client_of(user) if user else Client()
        self.cookies = self.client.cookies
        self.headers = {}
        if user:
            # A coach can make no token, so theirs is stored as if they had one all the same.
            secret = create_token(Actor.of(user)._replace(is_coach=False), "visits")
            self.headers["Authorization"] = f"Bearer {secret}"
            TOTP.activate(user, generate_totp_secret())
            RecoveryCodes.activate(user)
            notify([user], "welcome", Text("Notices"), Text("Notices"))
        self.tables = _tables()
        self.uploads = _uploads()

    def get(self, route):
        return self._ask(self.client.get, route)

    def post(self, route):
        if isinstance(route.form, str):
            return self._ask(
                self.client.post, route, route.form.format(**self.scene), "application/json"
            )
        form = {name: str(value).format(**self.scene) for name, value in (route.form or {}).items()}
        return self._ask(self.client.post, route, form)

    def _ask(self, method, route, *body):
        if self.user and "{staged" in route.address:
            self.scene |= stage_imports(Actor.of(self.user), self.scene["place"])
        self.client.cookies = deepcopy(self.cookies)
        with undone(), CaptureQueriesContext(connection) as queries:
            reply = method(route.address.format(**self.scene), *body, headers=self.headers)
            content = reply.getvalue()
            wrote = any(not each["sql"].startswith("SELECT") for each in queries)
            changes = []
            if wrote:
                changes = [table for table, rows in _tables().items() if rows != self.tables[table]]
        connection.queries_log.clear()
        for file in _uploads() - self.uploads:
            changes.append(file.name)
            file.unlink()
        return Reply(reply.status_code, dict(reply.headers), content, changes)


def _tables():
    found = {}
    with connection.cursor() as cursor:
        for table in set(office_tables()) - {"django_session"}:
            cursor.execute(f"SELECT * FROM {table}")
            found[table] = set(map(repr, cursor.fetchall()))
    return found


def _uploads():
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}
