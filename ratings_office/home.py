"""The office's folder, which holds its SQLite database, uploads, backups and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def open_home() -> Path:
    chosen = os.environ.get("RATINGS_OFFICE_HOME") or platformdirs.user_data_dir("ratings-office")
    home = Path(chosen).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # A link appears whole or not at all, and of two processes starting together only one can make it.
            os.link(draft.name, path)
    return path.read_text().strip()
