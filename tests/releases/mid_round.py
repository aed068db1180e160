"""What must hold for the campaign that release 0.2 stored in the middle of a round.

Hedda had failed against the ghoul, resisted in vain and spent armour. Nettle's roll had been put
right, and Orsola's undone. Corvino had failed a save, and been struck by the warden.
"""

from campaigns.journal.models import Entry
from campaigns.ledger.models import Earning
from foes.models import Figure
from scarbook.play.scene import Scene
from sheets.models import Item
from tests.play.test_random_evenings import play
from tests.seats import contents


def check_state(gm):
    gm.member.campaign.refresh_from_db()
    scene, party = Scene(gm.member), gm.campaign.characters
    assert [each.name for each in party.filter(pk__in=scene.acted)] == ["Hedda Rusk", "Nettle"]
    assert {band.foe.name: band.unopposed for band in scene.bands} == {
        "Ghoul": 0,
        "Warden": 0,
        "Skeletons": 3,
        "The Abbot": 1,
    }
    corvino = party.get(name="Corvino")
    assert "already rolled" in gm.refusal("starting-gold", corvino)


def check_correction(gm):
    hedda, before = gm.campaign.characters.get(name="Hedda Rusk"), contents()
    roll = hedda.consequences.last().origin
    assert (hedda.stress, hedda.armour.spent) == (2, 2)
    gm.do("amend", hedda, roll, action="smash", against=ghoul_of(gm).key)
    hedda.refresh_from_db()
    assert (hedda.stress, hedda.armour.spent, ghoul_of(gm).taken) == (1, 1, 2)
    gm.undo()
    assert contents() == before


def ghoul_of(gm):
    return Figure.present(gm.campaign).get(foe__name="Ghoul")


def check_later_moves(gm):
    log, party = Entry.present(gm.campaign), gm.campaign.characters
    gm.do(
        "save-again", party.get(name="Corvino"), log.filter(kind="save").first().number, dice=[20]
    )
    lines = Earning.present(gm.campaign).filter(words="Opal")
    gm.edit(Item.present(gm.campaign).get(name="Opal"), "worth", 10)
    assert sum(each.xp for each in lines) == 110


def check_undo(gm):
    def acted():
        return [each.name for each in gm.campaign.characters.filter(pk__in=Scene(gm.member).acted)]

    log = Entry.present(gm.campaign)
    assert play(gm, "undo", [log.filter(kind="undo").last()], {}).status_code == 204
    assert acted() == ["Orsola Vane", "Hedda Rusk", "Nettle"]
    for words in ("over the pew", "up the rope"):
        roll = log.get(kind="roll", facts__words=words)
        assert play(gm, "undo", [roll], {}).status_code == 204
    assert acted() == ["Orsola Vane"]
    hedda = gm.campaign.characters.get(name="Hedda Rusk")
    assert (hedda.stress, hedda.armour.spent) == (1, 1)
