from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "scarbook.table"

    def ready(self) -> None:
        from campaigns.journal.moves import session_turns
        from scarbook.table import receivers  # noqa: F401
        from scarbook.table.moves import showing

        session_turns.connect(showing.put_away_all)
