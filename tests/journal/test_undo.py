from datetime import timedelta

from django.utils import timezone

from campaigns.journal.models import Entry
from sheets.models import Character
from tests.seats import contents, fresh, text


def test_undone_dice_are_struck_through_and_the_sheet_is_as_it_was(pia, hedda):
    before = contents()
    pia.fail_a_roll(hedda, push="effect")
    pia.undo()
    assert contents() == before
    assert 'class="entry undone"' in pia.get("log").text
    assert "20 is not under 14" in pia.read("log")


def test_a_move_is_undone_by_its_maker_or_a_gm(gm, pia, otto, hedda):
    pia.do("mark-stress", hedda)
    assert otto.post("undo", pia.latest).status_code == 403
    gm.undo()
    assert fresh(hedda).stress == 0


def test_unrelated_later_changes_stay(pia, hedda):
    pia.do("mark-stress", hedda)
    marked = pia.latest
    pia.edit(hedda, "notes", "keep me")
    pia.do("add-wound", hedda, severity="minor")
    pia.undo(marked)
    assert (fresh(hedda).stress, fresh(hedda).notes, hedda.wounds.count()) == (0, "keep me", 1)


def test_what_stands_on_an_entry_is_named_and_undone_with_it(pia, hedda):
    before = contents()
    consequence = pia.fail_a_roll(hedda)
    roll = pia.latest
    pia.do("resist", consequence, dice=[2])
    pia.do("take", consequence)
    question = text(pia.post("undo", roll))
    assert "Hedda resists" in question
    assert "Undo all 3" in question
    assert hedda.wounds.exists()
    pia.undo(roll, through=pia.latest.number)
    assert contents() == before


def test_a_player_cannot_undo_through_the_gms_ruling(gm, pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    roll = pia.latest
    gm.do("waive", consequence)
    assert "Ask the GM" in pia.refusal("undo", roll, through=gm.latest.number)


def test_a_wound_cannot_come_back_to_a_box_that_was_filled_since(pia, hedda):
    pia.do("add-wound", hedda, severity="minor")
    pia.do("erase-wound", hedda.wounds.get())
    erased = pia.latest
    pia.do("add-wound", hedda, severity="minor")
    assert "Undo these together?" in text(pia.post("undo", erased))


def test_an_undo_can_itself_be_undone(pia, hedda):
    pia.do("add-wound", hedda, severity="serious", words="Gored")
    wounded, after = pia.latest, contents()
    pia.undo()
    pia.undo()
    assert contents() == after
    assert not fresh(wounded).undone
    pia.undo(wounded)
    assert not hedda.wounds.exists()


def test_undoing_twice_is_refused(pia, hedda):
    pia.do("mark-stress", hedda)
    marked = pia.latest
    pia.undo()
    assert "already undone" in pia.refusal("undo", marked)


def test_undoing_a_creation_takes_its_rolls_along(pia):
    pia.do("type-in", name="Wren")
    created = pia.latest
    pia.do("roll", Character.objects.get(), action="smash", dice=[1, 1])
    pia.undo(created, through=pia.latest.number)
    assert not Character.objects.exists()


def test_undo_expires(pia, hedda):
    pia.do("mark-stress", hedda)
    Entry.objects.update(at=timezone.now() - timedelta(days=31))
    assert "30 days" in pia.refusal("undo", pia.latest)
