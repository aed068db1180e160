"""Every catalogue says all that the source says, and nothing that it no longer does."""

import re
import subprocess
import sys

import pytest
from django.conf import settings
from django.utils.translation import to_locale

from scarbook import catalogues
from tests import messages
from tests.messages import forms

MARKUP = re.compile(r"%\(\w+\)[\d.]*[a-z]|%.?|</?\w[^>]*>|\*+")


@pytest.fixture(scope="module", params=messages.languages())
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return messages.read(language)


def test_every_language_on_offer_has_a_catalogue():
    offered = [to_locale(code) for code, _ in settings.LANGUAGES if code != "en"]
    assert sorted(offered) == messages.languages()


def test_the_catalogue_follows_the_source(language, catalogue):
    wanted = messages.written(catalogue, messages.extracted())
    same = messages.path_of(language).read_text("utf-8") == wanted
    assert same, "Run scripts/messages, and translate what it adds."


def test_nothing_is_missing_or_fuzzy(catalogue):
    assert [each.id for each in messages.untranslated(catalogue)] == []


def test_placeholders_and_markup_match(catalogue):
    def marks(text):
        return sorted(MARKUP.findall(text))

    wrong = [
        translation
        for each in catalogue
        for translation in forms(each.string)
        if each.id and marks(translation) not in map(marks, forms(each.id))
    ]
    assert wrong == []


def test_no_translation_can_end_an_attribute(catalogue):
    """Templates trust their own strings, and put many of them between quotes."""
    texts = (text for each in catalogue if each.id for text in forms(each.string))
    assert [text for text in texts if '"' in MARKUP.sub("", text)] == []


def test_compiling_happens_once_and_replaces_what_is_stale(tmp_path):
    stale = tmp_path / "locale-cache" / "older"
    stale.mkdir(parents=True)
    catalogues.compiled(tmp_path)
    code = (  # a later start does not even load Babel
        "import pathlib, sys; from scarbook import catalogues;"
        "catalogues.compiled(pathlib.Path(sys.argv[1])); assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True, cwd=messages.ROOT)
    (binary,) = tmp_path.glob("locale-cache/*/it/LC_MESSAGES/django.mo")
    written = binary.stat().st_mtime_ns
    assert catalogues.compiled(tmp_path) == binary.parents[2]
    assert binary.stat().st_mtime_ns == written
    assert not stale.exists()
    assert not list(catalogues.SOURCE.rglob("*.mo"))
