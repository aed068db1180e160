from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "notes"

    def ready(self) -> None:
        from journal.moves import finishing
        from notes.moves import announce_due

        finishing.connect(announce_due)
