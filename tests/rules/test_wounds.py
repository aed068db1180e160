from hypothesis import given
from hypothesis import strategies as st

from rules import wounds
from rules.wounds import BOXES, Severity, Wound

MINOR, SERIOUS, CRITICAL = Severity


def holding(*boxes):
    return [Wound(box, BOXES[box]) for box in boxes]


def test_a_third_minor_wound_is_serious():
    assert wounds.suffer(holding(0, 1), MINOR) == Wound(2, SERIOUS)


def test_a_minor_wound_past_two_full_rows_is_critical_and_the_character_is_dying():
    landed = wounds.suffer(holding(0, 1, 2, 3), MINOR)
    assert landed == Wound(4, CRITICAL)
    assert wounds.is_dying([landed])


def test_free_boxes_in_lighter_rows_save_nobody():
    assert wounds.suffer(holding(4), CRITICAL) is None


def test_a_wound_that_improves_over_a_full_row_stays_in_its_box():
    mended = wounds.improve(holding(2, 3, 4), {4: 1})
    assert mended[4] == Wound(4, SERIOUS)
    assert mended[4].stabilised
    assert not wounds.is_dying(mended.values())


def test_a_stabilised_wound_moves_down_as_soon_as_a_box_is_free():
    block = [*holding(2, 3), Wound(4, SERIOUS)]
    assert wounds.improve(block, {2: 1}) == {
        2: Wound(0, MINOR),
        3: Wound(3, SERIOUS),
        4: Wound(2, SERIOUS),
    }


@given(st.lists(st.sampled_from(Severity) | st.tuples(st.integers(0, 4), st.integers(1, 3))))
def test_no_box_holds_two_wounds_and_none_waits_beside_a_free_box(events):
    block = []
    for event in events:
        if isinstance(event, tuple):
            block = list(wounds.improve(block, dict([event])).values())
        elif landed := wounds.suffer(block, event):
            block.append(landed)
        held = [wound.box for wound in block]
        assert len(set(held)) == len(held)
        for wound in block:
            lighter = [box for box, row in enumerate(BOXES) if row is wound.severity]
            assert not wound.stabilised or set(lighter) <= set(held)
