from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "campaigns.live"

    def ready(self) -> None:
        from campaigns.live import receivers  # noqa: F401
