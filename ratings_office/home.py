"""The office's folder, which holds its SQLite database, uploads, backups and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def open_home() -> Path:
    """Returns the office's folder, creating it if need be."""
    chosen = os.environ.get("RATINGS_OFFICE_HOME") or platformdirs.user_data_dir("ratings-office")
    home = Path(chosen).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    """Returns the office's secret key, creating it on first use."""
    path = home / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=home) as temporary, suppress(FileExistsError):
            temporary.write(secrets.token_urlsafe(50))
            temporary.flush()
            # A link appears whole, and only one of two processes starting together can make it.
            os.link(temporary.name, path)
    return path.read_text().strip()
