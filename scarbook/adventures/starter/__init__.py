"""The adventure that comes with Scarbook: Markdown in each language, read like any other."""

from importlib.resources import files

from django.utils.translation import get_language

from scarbook.adventures.reading.found import Book


def book() -> Book:
    """In the reader's language, or else in English."""
    from scarbook.adventures.reading.book import read  # late: it loads the PDF library too

    own = files(__name__) / f"{get_language()}.md"
    return read((own if own.is_file() else files(__name__) / "en.md").read_bytes())
