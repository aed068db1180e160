from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "scarbook.table"

    def ready(self) -> None:
        from scarbook.table import receivers  # noqa: F401
