from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "scarbook.notes"

    def ready(self) -> None:
        from campaigns.journal.moves import finishing
        from scarbook.notes.moves import announce_due, cover_tracks

        finishing.connect(announce_due)
        finishing.connect(cover_tracks)
