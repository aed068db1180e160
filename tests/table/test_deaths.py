from campaigns.journal.models import GameSession
from scarbook.chronicle.recap import recap_of
from sheets.models import Item, Stash
from tests.factories import CharacterFactory
from tests.fights import fields_of
from tests.seats import contents, fresh, text


def take(gm, character, cause):
    terms = {"severity": "critical", "save_with": "poison", "cause": cause}
    gm.do("deal", characters=character.pk, **terms)
    gm.do("take", character.consequences.last())


def equip(seat, character):
    seat.do("wear-armour", character, weight="heavy")
    seat.do("mark-use", character.armour)
    seat.do("add-protection", character, name="Ward", uses=1)
    for name in ("20 arrows", "Locket", "Tent"):
        seat.do("add-item", character, name=name)
    seat.edit(character.items.get(name="Tent"), "left_at", "the inn")
    seat.edit(character, "gp", "31")


def test_an_untended_wounds_cause_reaches_the_card_the_log_and_the_gravestone(gm, pia, hedda):
    take(gm, hedda, "Poison needle")
    assert 'value="Poison needle"' in pia.do("set-fate", hedda, fate="dead").text
    assert "Hedda is dead · Poison needle" in pia.read("log")
    assert "Cause of death Poison needle" in pia.read("graveyard")


def test_a_wound_that_finds_no_box_is_the_cause_of_death(gm, pia, hedda):
    for cause in ("Poison needle", "Spider", "Asp"):
        take(gm, hedda, cause)
    pia.do("set-fate", hedda, fate="dead")
    grave = pia.read("graveyard")
    assert "Cause of death Spider" in grave
    assert "Killing blow Critical wound" not in grave


def test_the_recap_follows_a_cause_of_death_that_is_put_right(gm, pia, hedda):
    take(gm, hedda, "Needle")
    pia.do("set-fate", hedda, fate="dead")
    pia.edit(hedda, "cause", "Greed")
    told = recap_of(GameSession.objects.get()).markdown
    assert ("· Needle*" in told, "dies. *Greed*" in told) == (True, True)


def test_the_card_leaves_everything_in_the_stash_and_one_undo_brings_it_back(pia, hedda):
    equip(pia, hedda)
    card = pia.do("set-fate", hedda, fate="dead")
    before = contents()
    pia.do("lay-to-rest", hedda, **fields_of(card))
    stashed = Item.objects.filter(character=None).values_list("name", "quantity", "left_at")
    assert set(stashed) == {
        *(("Plate mail", 1, ""), ("arrows", 20, ""), ("Locket", 1, ""), ("Tent", 1, "the inn"))
    }
    assert (Stash.objects.get().gp, fresh(hedda).gp) == (31, 0)
    assert hedda.protections.get().name == "Ward"
    assert "To the stash: 31 gp, Plate mail, arrows ×20, Locket, Tent" in pia.read("log")
    pia.undo()
    assert {key: row for key, row in contents().items() if key in before} == before
    assert not Item.objects.filter(character=None).exists()


def test_a_retainer_inherits_what_is_ticked_and_is_played_on(gm, pia, hedda):
    bodo = CharacterFactory(owner=gm.member, name="Bodo", is_ally=True)
    equip(pia, hedda)
    sent = fields_of(pia.do("set-fate", hedda, fate="dead"))
    sent["things"].remove(hedda.items.get(name="Locket").key)
    answer = pia.do("lay-to-rest", hedda, **sent | {"to": bodo.pk, "next": bodo.pk})
    assert answer["HX-Redirect"] == bodo.get_absolute_url()
    bodo = fresh(bodo)
    assert (bodo.gp, bodo.is_ally, bodo.owner) == (31, False, pia.member)
    assert hedda.items.get().name == "Locket"
    pia.do("put-on", bodo.items.get(name="Plate mail"))
    assert (bodo.armour.weight, bodo.armour.worn, bodo.armour.left) == ("heavy", True, 2)


def test_the_belongings_can_wait_for_a_new_character(pia, hedda):
    equip(pia, hedda)
    sent = fields_of(pia.do("set-fate", hedda, fate="dead")) | {"to": "", "next": "new"}
    assert pia.do("lay-to-rest", hedda, **sent)["HX-Redirect"] == pia.url("new-character")
    wren = CharacterFactory(owner=pia.member, name="Wren")
    pia.do("lay-to-rest", hedda, **fields_of(pia.get("death-card", hedda)) | {"to": wren.pk})
    assert (fresh(wren).gp, wren.items.count()) == (31, 4)


def test_a_card_that_is_sent_twice_gives_nothing_twice(gm, pia, hedda):
    equip(pia, hedda)
    sent = fields_of(pia.do("set-fate", hedda, fate="dead"))
    for seat in (pia, gm):
        seat.do("lay-to-rest", hedda, **sent)
    assert (Stash.objects.get().gp, Item.objects.count()) == (31, 4)


def test_the_card_takes_nothing_from_one_who_was_brought_back(gm, pia, hedda):
    equip(pia, hedda)
    sent = fields_of(pia.do("set-fate", hedda, fate="dead"))
    gm.do("set-fate", hedda, fate="alive")
    assert "back among the living" in pia.refusal("lay-to-rest", hedda, **sent)
    assert pia.get("death-card", hedda).status_code == 204


def test_undoing_a_death_takes_the_sharing_out_along(pia, hedda):
    equip(pia, hedda)
    sent, death = fields_of(pia.do("set-fate", hedda, fate="dead")), pia.latest
    pia.do("lay-to-rest", hedda, **sent)
    asked = pia.post("undo", death)
    assert "Hedda is laid to rest" in text(asked)
    pia.undo(death, through=pia.latest.number)
    assert (fresh(hedda).fate, fresh(hedda).gp, hedda.items.count()) == ("alive", 31, 3)


def test_the_sharing_out_is_not_redone_to_one_whose_death_was_undone(pia, hedda):
    equip(pia, hedda)
    sent, death = fields_of(pia.do("set-fate", hedda, fate="dead")), pia.latest
    pia.do("lay-to-rest", hedda, **sent)
    pia.undo()
    undoing = pia.latest
    pia.undo(death)
    assert "Undo these together?" in text(pia.post("undo", undoing))


def test_one_who_is_brought_back_gets_everything_back_with_one_undo(pia, hedda):
    equip(pia, hedda)
    pia.do("lay-to-rest", hedda, **fields_of(pia.do("set-fate", hedda, fate="dead")))
    sharing = pia.latest
    pia.do("set-fate", hedda, fate="alive")
    pia.undo(sharing)
    assert (fresh(hedda).fate, fresh(hedda).gp) == ("alive", 31)


def test_a_card_whose_heir_has_left_it_asks_for_another(pia, hedda):
    equip(pia, hedda)
    sent = fields_of(pia.do("set-fate", hedda, fate="dead"))
    del sent["to"]
    assert "Choose" in pia.refusal("lay-to-rest", hedda, **sent)


def test_a_second_death_does_not_keep_the_cause_of_the_first(gm, pia, hedda):
    take(gm, hedda, "Needle")
    for fate in ("dead", "alive"):
        gm.do("set-fate", hedda, fate=fate)
    gm.do("erase-wound", hedda.wounds.get())
    gm.do("set-fate", hedda, fate="dead")
    assert "Needle" not in pia.read("graveyard").partition("died in")[2]


def test_the_dead_are_offered_no_level(pia, hedda):
    pia.edit(hedda, "xp", "5000")
    pages = ("sheet", "details")
    assert all("Level up" in pia.read(page, hedda) for page in pages)
    assert "Level up" not in text(pia.do("set-fate", hedda, fate="dead"))
    assert not any("Level up" in pia.read(page, hedda) for page in pages)


def test_armour_is_handed_over_packed_and_keeps_its_damage(pia, otto, hedda, nettle):
    equip(pia, hedda)
    assert "Only armour" in pia.refusal("pass-armour", hedda.protections.last(), to="stash")
    pia.do("pass-armour", hedda.armour, to="stash")
    plate = Item.objects.get(armour="heavy")
    assert "Only armour that someone has" in otto.refusal("put-on", plate)
    otto.do("pass-item", plate, to=nettle.pk)
    assert (hedda.armour, nettle.armour) == (None, None)
    otto.do("wear-armour", nettle, weight="heavy")
    assert (nettle.armour.left, nettle.items.count()) == (2, 0)


def test_a_suit_that_is_put_on_sends_its_like_to_the_pack(pia, otto, hedda, nettle):
    equip(pia, hedda)
    otto.do("wear-armour", nettle, weight="heavy")
    otto.do("pass-armour", nettle.armour, to=hedda.pk)
    pia.do("put-on", hedda.items.get(armour="heavy"))
    assert (hedda.armour.left, hedda.items.get(armour="heavy").armour_left) == (3, 2)
