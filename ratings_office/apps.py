from django.apps import AppConfig


class OfficeConfig(AppConfig):
    name = "ratings_office"

    def ready(self) -> None:
        from ratings_office import bulk  # noqa: F401 - registers the `among` lookup
