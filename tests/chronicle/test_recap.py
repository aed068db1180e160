"""The records tell how things ended."""

import random

import pytest

from campaigns.journal.models import Entry, GameSession
from scarbook.chronicle.recap import Recap
from scarbook.chronicle.statistics import gather
from sheets.models import Character, Item, Wound
from tests.fights import add_foe
from tests.play.recaps import check_recaps
from tests.play.test_random_evenings import play


def recaps():
    return [Recap(session).markdown() for session in GameSession.objects.order_by("first")]


def next_session(gm):
    gm.do("end-session", GameSession.objects.first())
    gm.do("start-session")


def test_removing_the_last_foes_ends_their_fight(gm):
    bandits, dog = add_foe(gm, "3 bandits"), add_foe(gm, "Dog")
    gm.do("remove-foe", add_foe(gm, "Lurker", hidden="on"))
    gm.do("remove-foe", dog)
    gm.do("remove-foe", bandits)
    gm.do("remark", text="A night in town")
    add_foe(gm, "Ogre")
    assert recaps()[0].splitlines() == [
        "- **A meeting** with Bandits ×3.",
        "  - More come: Dog.",
        "  - Gone from the scene: Dog.",
        "- **Greta**: “A night in town”",
        "- **A meeting** with Ogre.",
    ]


def test_foes_are_told_as_corrected_while_players_could_see_them(gm, pia):
    rats = add_foe(gm, "20 rats")
    gm.edit(rats, "count", 2)
    next_session(gm)
    gm.edit(rats, "name", "Giant rats")
    gm.do("hide-foe", rats, hidden="on")
    gm.edit(rats, "name", "Wererats")
    assert "A meeting with Giant rats ×2." in pia.read("session", GameSession.objects.last())
    assert "Wererats" not in "".join(recaps())


def test_a_split_session_names_the_fight_that_it_ends(gm):
    add_foe(gm, "2 wolves")
    gm.do("next-round")
    gm.do("end-fight")
    gm.do("split-session", GameSession.objects.get(), number=gm.latest.number)
    assert recaps()[1].startswith("- **The fight** with Wolves ×2 goes on.\n  - It ends after")


def test_classes_are_told_from_where_the_session_began(gm):
    gm.do("start-session")
    gm.do("type-in", name="Wren")
    wren = Character.objects.get()
    gm.do("set-class", wren, class_key="cleric", level=1)
    gm.do("set-class", wren, class_key="fighter", level=1)
    next_session(gm)
    gm.do("set-class", wren, class_key="thief", level=1, place=1)
    next_session(gm)
    gm.do("set-class", wren, class_key="thief", level=2, place=1)
    gm.do("set-class", wren, class_key="thief", level=1, place=1)
    assert recaps() == [
        "- **Wren** joins the party.\n- **Wren** takes up the life of an adventurer: Fighter 1.",
        "- **Wren** is now Fighter 1 / Thief 1.",
        "",
    ]


def test_a_find_is_told_to_the_copper_and_as_appraised(gm):
    gm.do("start-session")
    gm.do("find-treasure", sp=4)
    gm.do("find-treasure", **{"item0-name": "Garnet", "item0-quantity": 2})
    assert recaps()[0].endswith("worth 0.40 gp.\n- The party finds treasure. *Garnet ×2*")
    gm.edit(Item.objects.get(), "worth", 600)
    assert recaps()[0].endswith("worth 1,200 gp. *Garnet ×2*")


@pytest.mark.parametrize("seed", range(2))
def test_the_recaps_follow_a_deadly_campaign(gm, hedda, nettle, seed):
    chance = random.Random(seed)
    gm.do("start-session")
    for number in range(60):
        who = chance.choice([hedda, nettle])
        worst = Wound.objects.filter(character=chance.choice([hedda, nettle])).first()
        wound = worst.pk if worst else 0
        moves = [
            *[("add-wound", [who], {"severity": each}) for each in ("serious", "critical") * 2],
            *[("aid", [who], {"wound": wound, "steps": steps}) for steps in (0, 1)],
            *[
                ("set-fate", [who], {"fate": fate})
                for fate in ("alive", "alive", "dead", "retired")
            ],
            ("erase-wound", [wound], {}),
            ("undo", [Entry.objects.filter(kind__in=["wounded", "fate"]).first() or 0], {}),
        ]
        assert play(gm, *chance.choice(moves)).status_code < 500
        check_recaps(gm.campaign)
        if number % 20 == 19:
            next_session(gm)
    assert "lies dying" in "".join(recaps())


@pytest.mark.parametrize("cure", ["spell", "magic", "eraser"])
def test_nobody_is_left_dying_who_was_saved_next_session(gm, hedda, nettle, cure):
    gm.do("add-wound", hedda, severity="critical")
    wound = hedda.wounds.get()
    next_session(gm)
    if cure == "spell":
        gm.do("prepare", nettle, tradition="divine", name="cure-light-wounds")
        gm.do("cast", nettle.spells.last(), wound=wound.pk)
    elif cure == "magic":
        gm.do("aid", nettle, wound=wound.pk, steps=1)
    else:
        gm.do("erase-wound", wound)
    next_session(gm)
    gm.do("set-fate", hedda, fate="retired")
    gm.do("set-fate", hedda, fate="alive")
    assert "**Hedda**" in recaps()[1]
    check_recaps(gm.campaign)


def test_a_recap_opens_anew_once_last_weeks_foes_are_undone(gm):
    add_foe(gm, "Ogre")
    came = gm.latest
    next_session(gm)
    gm.do("next-round")
    session = GameSession.objects.first()
    for _from_the_cache in range(2):
        assert "The fight with Ogre goes on" in gm.read("session", session)
    gm.undo(came, through=gm.latest.number)
    assert "Ogre" not in gm.read("session", session)


def test_foes_renamed_next_week_are_renamed_only_while_their_fight_lasts(gm):
    ogre = add_foe(gm, "Ogre")
    next_session(gm)
    gm.edit(ogre, "name", "Troll")
    gm.do("hide-foe", ogre, hidden="on")
    gm.edit(ogre, "name", "Secret king")
    assert recaps()[0] == "- **A meeting** with Troll."


def test_a_rescue_is_not_told_if_the_wound_never_happened(pia, hedda):
    blow = pia.fail_a_roll(hedda, danger="grave", dice=[13, 13], action="sneak")
    pia.do("take", blow)
    pia.do("aid", hedda, wound=hedda.wounds.get().pk)
    assert "back from death" in recaps()[0]
    pia.do("amend", hedda, blow.origin, action="smash")
    assert "Hedda" not in recaps()[0]


def test_history_leaves_out_a_wound_that_one_only_tended(gm, hedda, nettle):
    gm.do("add-wound", hedda, severity="critical", words="Pierced lung")
    gm.do("aid", nettle, wound=hedda.wounds.get().pk)
    assert "is tended" in gm.read("history", hedda)
    assert "Pierced lung" not in gm.read("history", nettle)


def test_a_gravestone_names_the_killing_blow(pia, hedda):
    pia.do("add-wound", hedda, severity="critical", words="Pierced lung")
    blow = pia.fail_a_roll(hedda, danger="grave")
    pia.do("take", blow)
    pia.edit(blow, "words", "The ogre’s club")
    pia.do("set-fate", hedda, fate="dead")
    assert "Killing blow The ogre’s club" in pia.read("graveyard")
    pia.do("set-fate", hedda, fate="alive")
    pia.do("set-fate", hedda, fate="retired")
    assert "Killing blow" not in pia.read("graveyard")


@pytest.mark.parametrize("named", [True, False])
def test_statistics_count_an_offered_trauma_only_if_it_was_named(gm, hedda, named):
    gm.do("add-wound", hedda, severity="critical")
    gm.do("aid", hedda, wound=hedda.wounds.get().pk)
    if named:
        gm.edit(hedda.traumas.get(), "words", "Limps")
    gm.do("remove-trauma", hedda.traumas.get())
    assert gather(gm.member).traumas.total() == named


def test_a_level_gained_on_the_first_evening_is_a_rise(gm):
    gm.do("start-session")
    gm.do("type-in", name="Wren")
    for level in (1, 2, 3):
        gm.do("set-class", Character.objects.get(), class_key="thief", level=level)
    assert recaps()[0].endswith("an adventurer: Thief 1.\n- **Wren** rises to Thief 3.")


def test_foes_who_come_and_go_with_no_blow_were_only_met(gm, hedda):
    gm.do("start-session")
    add_foe(gm, "2 wolves")
    gm.do("end-fight")
    assert "The meeting ends with no blow struck" in gm.read("log")
    orc = add_foe(gm, "Orc", "2")
    gm.do("mark-hit", orc.figures.get())
    gm.do("end-fight")
    assert recaps()[0].startswith("- **A meeting** with Wolves ×2.\n- **A fight** with Orc.")


def test_a_parley_that_goes_badly_is_still_a_meeting(gm, pia, hedda):
    orcs = add_foe(gm, "2 orcs")
    gm.do("take", pia.fail_a_roll(hedda, action="bargain", against=orcs.key))
    gm.do("end-fight")
    assert "no blow struck" in gm.read("card", gm.latest.number)


def test_a_fight_is_no_meeting_because_its_dead_were_cleared_away(gm):
    goblin = add_foe(gm, "Goblin")
    add_foe(gm, "Ogre")
    gm.do("put-figure", goblin.figures.get(), down="on")
    gm.do("remove-foe", goblin)
    gm.do("end-fight")
    assert recaps()[0].startswith("- **A fight** with Goblin.")


def test_a_meeting_opens_with_those_who_came_first(gm):
    gm.edit(add_foe(gm, "Pedler"), "name", "Pedlar")
    add_foe(gm, "Mule")
    gm.do("end-fight")
    assert recaps()[0] == "- **A meeting** with Pedlar.\n  - More come: Mule."
