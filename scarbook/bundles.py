"""Joins the stylesheets into one, and the libraries into another, to keep requests few."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scarbook.folders import ASSETS

STATIC = ASSETS / "static"


def stylesheet() -> str:
    # Base rules first, so that components override them.
    sheets = [*sorted(STATIC.glob("css/base/*.css")), *sorted(STATIC.glob("css/*.css"))]
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def libraries() -> str:
    """Classic scripts, which our modules know as the globals `htmx` and `Idiomorph`."""
    scripts = [
        files("django_htmx") / "static/django_htmx/htmx-2.min.js",
        *STATIC.glob("vendor/idiomorph-*/idiomorph.min.js"),
    ]
    return ";\n".join(script.read_text("utf-8") for script in scripts)


BUNDLES = {"scarbook.css": stylesheet, "libraries.js": libraries}


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Modules import each other by their hashed names, so that they can be cached for good."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # a pass may settle only one link of a chain of imports


class BundleFinder(BaseFinder):
    def __init__(self) -> None:
        self.storage = FileSystemStorage(settings.DATA / "bundle-cache")

    def build(self, name: str) -> str:
        path = Path(self.storage.path(name))
        path.parent.mkdir(exist_ok=True)
        path.write_text(BUNDLES[name](), "utf-8")
        return str(path)

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path not in BUNDLES:
            return []
        return [self.build(path)] if find_all else self.build(path)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in BUNDLES:
            self.build(name)
            yield name, self.storage
