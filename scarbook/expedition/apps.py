from django.apps import AppConfig


class ExpeditionConfig(AppConfig):
    name = "scarbook.expedition"

    def ready(self) -> None:
        from foes.moves.meetings import shows_light
        from scarbook.expedition.moves import lights

        shows_light.connect(lights.is_lit)
