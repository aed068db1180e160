"""The house rule of release 0.1's architecture page, with its imports and its undeclared kind."""

import pytest
from django.urls import include, path

from campaigns.access import TableRequest
from campaigns.accounts.access import Policy
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from rules.dice import Dice
from scarbook.play import urls
from scarbook.play.views.cards import show_card
from sheets.models import Character
from tests.archive.files import exported, imported
from tests.seats import fresh, text

ENTRY = """
<p>{% blocktranslate %}<b>{{ who }}</b> takes a breath{% endblocktranslate %}</p>
<div class="dice">{% die face succeeds sides=6 %}</div>
"""
BUTTON = """<button class="chip" hx-post="{% to 'nerve' character %}">Steady</button>"""


def rule(dice: Dice):
    (face,) = dice.roll(6)
    return face, face >= 5


@moves(Policy.KEEPER, Character, answer=show_card)
def steady(request: TableRequest, move: Move, character: Character):
    face, succeeds = rule(move.dice)
    move.concerns(character)
    if succeeds:
        move.update(character, stress=character.track.cleared(1).marked)
    move.log("nerve", who=character.name, face=face, succeeds=succeeds)


character = [path("nerve/", steady, name="nerve"), *urls.character]
urlpatterns = [
    path("c/<int:campaign>/characters/<int:pk>/", include(character)),
    path("", include("scarbook.urls")),
]


@pytest.fixture(autouse=True)
def _house_rule(settings, tmp_path):
    (engine,) = settings.TEMPLATES
    sheet = (engine["DIRS"][0] / "play/sheet.html").read_text("utf-8")
    for name, source in {
        "entries/nerve.html": ENTRY,
        "play/sheet.html": sheet.replace("</fieldset>", f"{BUTTON}</fieldset>"),
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(source, "utf-8")
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    settings.ROOT_URLCONF = __name__


def test_it_is_logged_live_undoable_and_safe_to_retry(gm, pia, hedda):
    assert pia.url("nerve", hedda) in pia.get("sheet", hedda).text
    pia.do("mark-stress", hedda)
    pia.do("mark-stress", hedda)
    for _ in range(2):
        assert "Hedda takes a breath" in text(pia.do("nerve", hedda, dice=[5], key="once"))
    assert fresh(hedda).stress == 1
    assert "Hedda takes a breath" in gm.read("party", since=2)
    pia.undo()
    assert fresh(hedda).stress == 2
    assert gm.read("log").count("takes a breath") == 2  # struck through, and quoted


def test_it_asks_for_real_dice_and_is_exported(gm, pia, hedda):
    assert "Roll 1d6" in text(pia.post("nerve", hedda, real_dice="on"))
    pia.do("nerve", hedda, face=3)
    assert "takes a breath 3 Real dice" in imported(gm, exported(gm)).read("log")
