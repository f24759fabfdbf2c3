import pytest
from django.db import transaction


@pytest.fixture(autouse=True)
def _tasks_run_at_once(monkeypatch):
    """A test's own transaction never commits, and what the desk queues waits for a commit."""
    monkeypatch.setattr(transaction, "on_commit", lambda send: send())
