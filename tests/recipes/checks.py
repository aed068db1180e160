"""What the recipes promise. These pass only in a project that has followed them."""

from django.apps import apps

from campaigns.journal.entries import Edited
from campaigns.journal.moves import moving
from tests.archive.files import exported, imported
from tests.seats import fresh, text


def test_the_move_is_logged_live_undoable_and_safe_to_retry(gm, pia, hedda):
    assert pia.url("nerve", hedda) in pia.get("sheet", hedda).text
    for _ in range(2):
        pia.do("mark-stress", hedda)
    for _ in range(2):
        assert "Hedda takes a breath" in text(pia.do("nerve", hedda, dice=[5], key="once"))
    assert fresh(hedda).stress == 1
    assert "Hedda takes a breath" in gm.read("party", since=2)
    pia.undo()
    assert fresh(hedda).stress == 2


def test_the_move_asks_for_real_dice_and_is_exported_and_found(gm, pia, hedda):
    assert "Roll 1d6" in text(pia.post("nerve", hedda, real_dice="on"))
    pia.do("nerve", hedda, face=3)
    assert "takes a breath 3 Real dice" in imported(gm, exported(gm)).read("log", q="breath")


def test_a_secret_clock_is_kept_from_players_with_its_entries(gm, pia):
    for name, secret in (("Tide", False), ("Ritual", True)):
        with moving(gm.member) as move:
            move.create(apps.get_model("play.clock"), name=name, secret=secret)
            move.record(Edited("play.clock.name", what=name))
    assert "Ritual: 0" in gm.read("party")
    seen = pia.read("party") + pia.read("log") + str(exported(pia))
    assert ("Tide: 0" in seen, "Ritual" in seen) == (True, False)
