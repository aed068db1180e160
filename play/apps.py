from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from journal.moves import session_turns
        from play.moves import calls

        session_turns.connect(calls.lapse)
