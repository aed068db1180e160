from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from django.apps import AppConfig, apps


class JournalConfig(AppConfig):
    name = "campaigns.journal"

    def ready(self) -> None:
        """Every app's kinds of entry are in `entries.py`, or in the modules of `entries/`."""
        for name in (f"{app.name}.entries" for app in apps.get_app_configs()):
            package = import_module(name) if find_spec(name) else None
            for module in iter_modules(getattr(package, "__path__", [])):
                import_module(f"{name}.{module.name}")
