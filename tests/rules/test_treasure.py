import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import experience, treasure
from rules.bx.wares import WARES
from rules.experience import Sharer
from rules.words.bx_names import WARES as NAMES

purses = st.fixed_dictionaries({coin: st.integers(0, 300) for coin in treasure.COPPER_IN})
sharers = st.lists(st.builds(Sharer, st.booleans(), st.integers(-100, 100)), max_size=12)


@given(purses, st.integers(0, 1500))
def test_paying_costs_exactly_the_price(purse, price):
    if treasure.in_copper(purse) < price * 100:
        with pytest.raises(ValueError, match="less than the price"):
            treasure.after_paying(purse, price)
    else:
        left = treasure.after_paying(purse, price)
        assert treasure.in_copper(purse) - treasure.in_copper(left) == price * 100
        assert min(left.values()) >= 0


@pytest.mark.parametrize(
    ("purse", "left"),
    [
        ({"pp": 1, "gp": 3, "sp": 40}, {"pp": 1, "gp": 1, "sp": 40}),
        ({"pp": 1, "gp": 1, "sp": 12}, {"pp": 1, "sp": 2}),
        ({"pp": 1, "cp": 50}, {"gp": 3, "cp": 50}),
    ],
)
def test_gold_is_spent_first_and_platinum_last(purse, left):
    assert treasure.after_paying(purse, 2) == treasure.plus(left, {})


@given(purses, st.integers(1, 12))
def test_a_split_leaves_only_odd_coins(purse, among):
    left = treasure.plus(purse, treasure.even_share(purse, among), -among)
    assert left == {coin: number % among for coin, number in purse.items()}


@given(st.integers(0, 10**7), sharers)
def test_shares_and_remainder_make_the_total(total, party):
    shares, remainder = experience.divide(total, party)
    assert sum(share.base for share in shares) + remainder == total
    assert 0 <= remainder < len(party) or not party
    assert all(share.xp >= 0 for share in shares)
    wholes = {share.base for share, who in zip(shares, party, strict=True) if not who.is_ally}
    halves = {share.base for share, who in zip(shares, party, strict=True) if who.is_ally}
    assert len(wholes) <= 1
    assert all(half == whole // 2 for half in halves for whole in wholes)


@pytest.mark.parametrize(
    ("foe", "xp"),
    [
        ((0.5, 0, 0), 5),
        ((0.5, 1, 0), 5),
        ((1, -1, 0), 5),
        ((1, 0, 0), 10),
        ((1, 1, 0), 15),
        ((2, 0, 1), 25),
        ((6, 3, 1), 650),
        ((7, 2, 0), 450),
        ((10, 0, 2), 2300),
        ((23, 0, 1), 5500),
    ],
)
def test_a_foes_xp(foe, xp):
    assert experience.for_foe(*foe) == xp


def test_every_ware_has_a_name():
    assert sorted(ware.key for ware in WARES) == sorted(NAMES)
