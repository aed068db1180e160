from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "scarbook.play"

    def ready(self) -> None:
        from campaigns.journal.moves import session_turns
        from scarbook.play.moves import calls

        session_turns.connect(calls.lapse)
