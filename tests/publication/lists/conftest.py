from tests.publication.site.conftest import events, read

__all__ = ["events", "read"]
