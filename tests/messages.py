"""Finds the source's messages with Babel alone, and writes them into the catalogues."""

import re
import sys
import tomllib
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
    "_in": ((1, "c"), 2),
}
# Django turns a template into calls amid filler, which only xgettext would take for Python.
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"\b(?:n?p?gettext|_)\({STRING}(?:, {STRING})*(?:, count)?\)")


def sources():
    """Each file that can hold a message, with its text as Python."""
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
    for package in build["targets"]["wheel"]["packages"]:
        for path in sorted((ROOT / package).rglob("*.py")):
            if "migrations" not in path.parts:
                yield path, path.read_text("utf-8")
    for path in sorted((ROOT / "templates").rglob("*.*")):
        yield path, "\n".join(CALL.findall(templatize(path.read_text("utf-8"))))


def extracted():
    found = Catalog()
    for path, code in sources():
        for line, text, _, context in extract("python", BytesIO(code.encode()), KEYWORDS):
            found.add(text, context=context, locations=[(str(path.relative_to(ROOT)), line)])
    return found


def path_of(language):
    return ROOT / "locale" / language / "LC_MESSAGES" / "django.po"


def languages():
    return sorted(folder.name for folder in (ROOT / "locale").iterdir() if folder.is_dir())


def read(language):
    if not path_of(language).exists():
        return Catalog(language)
    with path_of(language).open("rb") as file:
        return read_po(file, language)


def written(catalogue, source):
    """The source's messages in order, with nothing that changes unless a message does."""
    fresh = Catalog(catalogue.locale)
    fresh.mime_headers = [("Plural-Forms", catalogue.plural_forms)]
    for message in sorted(filter(lambda each: each.id, source), key=in_order):
        new = fresh.add(message.id, context=message.context)
        old = catalogue.get(message.id, message.context)
        if old and old.pluralizable == new.pluralizable:
            new.string, new.user_comments = old.string, old.user_comments
            if old.fuzzy or old.id != new.id:
                new.flags.add("fuzzy")
    body = BytesIO()
    write_po(body, fresh, width=0, omit_header=True)
    header = [
        "Content-Type: text/plain; charset=UTF-8",
        f"Language: {fresh.locale}",
        f"Plural-Forms: {fresh.plural_forms}",
    ]
    lines = "".join(f'"{line}\\n"\n' for line in header)
    return f'msgid ""\nmsgstr ""\n{lines}\n{body.getvalue().decode().rstrip()}\n'


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


def in_order(message):
    return forms(message.id)[0], message.context or ""


def untranslated(catalogue):
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


if __name__ == "__main__":
    source = extracted()
    for language in sys.argv[1:] or languages():
        text = written(read(language), source)
        path_of(language).parent.mkdir(parents=True, exist_ok=True)
        path_of(language).write_text(text, "utf-8", newline="\n")
        print(f"{language}: {len(untranslated(read(language)))} to translate")
