"""What the stakes say would happen to a foe, and what the card says did."""

import json
import random
import re

import pytest
from django.core.signing import b64_decode

from campaigns.journal.models import Entry
from foes.models import Figure
from tests.archive.files import exported
from tests.fights import add_foe, fields_of
from tests.seats import fresh, text

CLEAN, MIXED = [1, 20], [1, 1]


def warden(gm, hits, armour, **more):
    foe = add_foe(gm, "Warden", str(hits), **more)
    gm.edit(foe, "armour", armour)
    return foe


def promised(tray):
    return re.search(r"effect: (.*?)\. ", text(tray))[1]


def states(foe):
    return [(each.armour_left, each.taken, each.is_down) for each in fresh(foe).figures.all()]


def observed(before, after):
    """Word the change in the one figure that changed, from its boxes alone."""
    changes = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    if not changes:
        return "no hit"
    (((armour, taken, _was_down), (left, now, is_down)),) = changes
    if is_down:
        return "fells it"
    if left:
        return f"wears down its guard ({left} left)"
    parts = ["breaks its guard"] * bool(armour) + ["wounds it"] * (now > taken)
    return " and ".join(parts) + " (2 hits)" * (now - taken == 2)


@pytest.mark.parametrize("seed", range(6))
def test_what_the_tray_promises_is_what_happens_and_what_the_card_says(gm, pia, hedda, seed):
    chance = random.Random(seed)
    foe = warden(gm, chance.randint(1, 4), seed % 4, count=str(chance.randint(1, 3)))
    while foe.figures.filter(down_in=None).exists():
        action = chance.choice(["smash", "shoot"])
        aims = re.findall(r'value="(foes\.\w+:\d+)"', pia.get("attempt", hedda, action=action).text)
        effect = chance.choice(["partial", "normal", "normal", "extra"])
        tray = pia.get("attempt", hedda, action=action, against=chance.choice(aims), effect=effect)
        before = states(foe)
        card = pia.do("roll", hedda, dice=[1, 1 if action == "shoot" else 20], **fields_of(tray))
        happened = observed(before, states(foe))
        assert promised(tray).removesuffix(" unless you push") == happened
        assert happened.split(" (")[0].capitalize() in text(card)


def test_each_push_says_what_it_would_do(gm, pia, hedda):
    warden(gm, 1, 1)
    tray = pia.read("attempt", hedda, action="smash")
    assert "Normal effect: breaks its guard." in tray
    assert "Extra: fells it" in tray


@pytest.mark.parametrize("action", ["smash", "shoot"])
def test_players_read_the_same_whatever_the_hidden_numbers(gm, pia, hedda, action):
    foe = warden(gm, 2, 0, score_hidden="on")
    gm.do("link-screen")
    seen = set()
    for armour, hits in ((0, 2), (1, 2), (3, 5)):
        gm.edit(foe, "armour", armour)
        gm.edit(foe, "hits", hits)
        tray = pia.get("attempt", hedda, action=action)
        shared = b64_decode(re.search(r'data-shares="([^:]+)', tray.text)[1].encode())
        card = pia.do("roll", hedda, dice=MIXED, **fields_of(tray))
        roll = pia.latest
        tv = text(pia.client.get(f"/screen/{fresh(gm.campaign).screen}/"))
        assert "guard" not in tv + pia.read("log")
        assert ("Wounds it" if not armour else "its guard") in gm.read("card", roll.number)
        pia.do("amend", hedda, roll.number, action=action, against=foe.figures.get().key, words="A")
        seen.add((text(tray), shared, text(card), repr(roll.facts), repr(pia.latest.facts)))
        gm.undo()
        gm.undo(roll)
    assert len(seen) == 1


def test_the_gm_reads_what_a_blow_would_do_to_a_foe_with_hidden_numbers(gm, hedda):
    warden(gm, 2, 1, score_hidden="on")
    assert promised(gm.get("attempt", hedda, action="smash")) == "breaks its guard"


def test_an_older_entry_keeps_hidden_armour_from_players_too(gm, pia, hedda):
    foe = warden(gm, 2, 2, score_hidden="on")
    pia.do("roll", hedda, action="smash", against=foe.key, dice=CLEAN)
    roll = pia.latest
    del roll.gm_facts["impacts"]
    Entry.objects.filter(pk=roll.pk).update(
        facts=roll.facts | {"stopped": 1}, gm_facts=roll.gm_facts
    )
    assert "guard" not in pia.read("card", roll.number)
    assert "Wears down its guard" in gm.read("card", roll.number)


@pytest.mark.parametrize(
    ("effect", "dice", "verdict"),
    [
        ("none", CLEAN, "No effect, and no consequence."),
        ("none", MIXED, "No effect: only the consequence."),
        ("partial", CLEAN, "No hit, and no consequence."),
        ("partial", MIXED, "No hit: only the consequence."),
        ("normal", CLEAN, "You get the effect, with no consequence."),
    ],
)
def test_the_card_claims_no_effect_that_the_stakes_ruled_out(gm, pia, hedda, effect, dice, verdict):
    foe = warden(gm, 2, 0)
    card = pia.do("roll", hedda, action="smash", against=foe.key, effect=effect, dice=dice)
    assert verdict in text(card)


def test_a_push_from_no_effect_gets_the_effect(pia, hedda):
    card = pia.do("roll", hedda, action="climb", effect="none", push="effect", dice=[1, 1])
    assert "You get the effect" in text(card)


def test_a_correction_tells_what_the_blow_now_does_and_other_words_change_nothing(gm, pia, hedda):
    figure = warden(gm, 2, 1).figures.get()
    aim = {"action": "smash", "against": figure.key}
    pia.do("roll", hedda, **aim, dice=CLEAN)
    number = pia.latest.number
    pia.do("amend", hedda, number, **aim, effect="extra")
    gm.do("mark-hit", figure)
    card = pia.do("amend", hedda, number, **aim, effect="extra", words="Low")
    assert "Breaks its guard and wounds it 2 hits" in text(card).split("Put right")[0]


@pytest.fixture
def prepare(gm, pia, hedda):
    gm.edit(gm.campaign, "foes_from_numbers", "true")
    pia.do("set-class", hedda, class_key="magic-user", level=6)

    def prepare(name):
        pia.do("prepare", hedda, tradition="arcane", name=name)
        return hedda.spells.filter(name=name).last()

    return prepare


def test_a_spell_counts_whom_it_fells_and_gives_no_immunity_away(gm, pia, hedda, prepare):
    foes = [add_foe(gm, "3 orcs", "1"), add_foe(gm, "Giant", "7"), add_foe(gm, "Imp", "1")]
    gm.edit(foes[2], "immunities", "Fire Ball")
    asked = {"action": "lore", "spell": prepare("fire-ball").pk, "covers": [e.key for e in foes]}
    tray = pia.get("attempt", hedda, **asked)
    assert promised(tray) == "fells 4, wounds 1, barring immunity"
    assert promised(gm.get("attempt", hedda, **asked)) == "fells 3, wounds 1"
    assert "Fells 3, wounds 1" in text(pia.do("roll", hedda, dice=[1, 1], **fields_of(tray)))


def test_a_spell_that_is_not_rolled_says_what_it_does_to_those_chosen(gm, pia, prepare):
    spell, orcs = prepare("magic-missile"), add_foe(gm, "5 orcs", "1")
    giant = add_foe(gm, "Giant", "7")
    assert "No roll: wounds it (3 hits)" in pia.read("spell", spell, covers=giant.key)
    assert "No roll: fells 3," in pia.read("spell", spell, covers=orcs.key)
    pia.do("cast", spell, covers=orcs.key)
    assert Figure.objects.exclude(down_in=None).count() == 3
    assert "Fells 3" in pia.read("log")


def test_a_players_export_says_nothing_of_hidden_armour(gm, pia, hedda):
    foe = warden(gm, 2, 3, score_hidden="on")
    pia.do("roll", hedda, action="shoot", against=foe.key, dice=[1, 1])
    document = json.dumps(exported(pia))
    assert '"stopped": 1' in json.dumps(exported(gm))
    assert not re.search(r'"stopped": 1|"wears"|"spent": \{"": 1', document)


@pytest.mark.parametrize(
    ("wounds", "warning"),
    [
        (["serious"], "consequence: a serious wound."),
        (["serious", "serious"], "a critical wound, as the row above is full."),
        (["serious", "serious", "critical"], "death, as no box is free for a serious wound."),
    ],
)
def test_the_tray_names_the_wound_where_it_would_land(pia, hedda, wounds, warning):
    for severity in wounds:
        pia.do("add-wound", hedda, severity=severity)
    assert warning in pia.read("attempt", hedda, action="climb")


def test_a_blow_at_a_foe_that_has_just_fallen_promises_and_claims_nothing(gm, pia, hedda):
    (figure,) = add_foe(gm, "Rat").figures.all()
    blow = {"action": "smash", "against": figure.key}
    gm.do("mark-hit", figure)
    assert 'id="push-effect"' not in pia.get("attempt", hedda, **blow).text
    pia.do("roll", hedda, **blow, dice=[1, 20])
    card = pia.read("card", pia.latest.number)
    assert "No effect, and no consequence." in card
    assert "1 hit" not in card


def test_the_tv_says_when_a_clean_roll_brought_nothing(gm, pia, hedda, client):
    gm.do("link-screen")
    pia.do("roll", hedda, action="climb", against="nature", effect="none", dice=[1, 1])
    gm.campaign.refresh_from_db()
    assert "Clean No effect" in text(client.get(f"/screen/{gm.campaign.screen}/"))


def test_the_card_tells_that_the_gm_let_a_blow_past(gm, pia, hedda):
    foe = warden(gm, 2, 2)
    pia.do("roll", hedda, action="smash", against=foe.key, dice=CLEAN)
    roll = pia.latest
    gm.do("let-past", foe.figures.get().blows.get())
    assert "past" in pia.read("card", roll.number)
