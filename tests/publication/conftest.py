import msgspec
import pytest


@pytest.fixture
def saved(tmp_path):
    def save(report):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        path.write_bytes(msgspec.json.encode(report))
        return path

    return save
