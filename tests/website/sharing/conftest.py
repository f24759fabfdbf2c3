from tests.website.pages.conftest import events, read

__all__ = ["events", "read"]
