"""Fixtures for the tests that run commands on files."""

import msgspec
import pytest


@pytest.fixture
def saved(tmp_path):
    """Returns a function that writes a report to a new file, and gives its path."""

    def save(report):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        path.write_bytes(msgspec.json.encode(report))
        return path

    return save
