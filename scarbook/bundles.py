"""One stylesheet and one script, joined from the small files in `static/` with no build step."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

from scarbook.folders import ASSETS

STATIC = ASSETS / "static"
EMIT = "const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }))"


def stylesheet() -> str:
    # Base rules first, so that components override them.
    sheets = [*sorted(STATIC.glob("css/base/*.css")), *sorted(STATIC.glob("css/*.css"))]
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def script() -> str:
    """Each of our files gets a scope of its own; they talk through DOM events, by `emit`."""
    libraries = [
        files("django_htmx") / "static/django_htmx/htmx-2.min.js",
        *STATIC.glob("vendor/idiomorph-*/idiomorph.min.js"),
    ]
    ours = [path.read_text("utf-8") for path in sorted(STATIC.glob("js/*.js"))]
    scoped = [f'(() => {{\n"use strict";\n{source}}})()' for source in ours]
    return ";\n".join([*(library.read_text("utf-8") for library in libraries), EMIT, *scoped])


BUNDLES = {"scarbook.css": stylesheet, "scarbook.js": script}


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
