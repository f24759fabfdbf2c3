from publication.models.queries import Query

__all__ = ["Query"]
