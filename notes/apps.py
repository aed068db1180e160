from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "notes"

    def ready(self) -> None:
        from journal.moves import finishing
        from notes.moves import announce_due, cover_tracks

        finishing.connect(announce_due)
        finishing.connect(cover_tracks)
