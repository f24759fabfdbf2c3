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
        descriptor, temporary = tempfile.mkstemp(dir=home)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(secrets.token_urlsafe(50))
            # A link appears whole, and only one of two processes starting together can make it.
            with suppress(FileExistsError):
                path.hardlink_to(temporary)
        finally:
            Path(temporary).unlink()
    return path.read_text("utf-8").strip()
