import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import treasure
from tests.factories import CharacterFactory
from tests.fights import fields_of
from tests.seats import fresh, text


def holding(seat, **coins):
    return CharacterFactory(owner=seat.member, name="Wren", **coins)


def held(character):
    return {coin: number for coin, number in fresh(character).coins.items() if number}


def test_paying_takes_the_coin_that_was_named(pia):
    wren = holding(pia, gp=12, sp=80)
    pia.do("pay", wren, amount=5, coin="gp", words="the ferry")
    assert held(wren) == {"gp": 7, "sp": 80}
    assert "Wren pays 5 gp the ferry" in pia.read("log")


def test_other_coins_are_not_spent_unasked(pia):
    wren = holding(pia, gp=3, sp=40)
    asked = pia.post("pay", wren, amount=5, coin="gp")
    assert "Hands over 3 gp, 20 sp." in text(asked)
    assert held(wren) == {"gp": 3, "sp": 40}


@pytest.mark.parametrize(
    ("purse", "amount", "coin", "left", "told"),
    [
        ({"gp": 3, "sp": 40}, 5, "gp", {"sp": 20}, "Hands over 3 gp, 20 sp."),
        ({"pp": 2}, 3, "gp", {"pp": 1, "gp": 2}, "Hands over 1 pp, and gets 2 gp back."),
        ({"pp": 1, "gp": 2}, 4, "sp", {"pp": 1, "gp": 1, "sp": 6}, "1 gp, and gets 6 sp back."),
    ],
)
def test_an_exchange_that_was_agreed_is_made(pia, purse, amount, coin, left, told):
    wren = holding(pia, **purse)
    pia.do("pay", wren, **fields_of(pia.post("pay", wren, amount=amount, coin=coin)))
    assert held(wren) == left
    assert told in pia.read("log")


def test_an_exchange_that_has_changed_is_asked_again(pia):
    wren = holding(pia, pp=1, gp=3, sp=40)
    agreed = fields_of(pia.post("pay", wren, amount=5, coin="gp"))
    pia.edit(wren, "sp", "0")
    assert "Hands over 1 pp." in text(pia.post("pay", wren, **agreed))
    assert held(wren) == {"pp": 1, "gp": 3}


def test_too_small_a_purse_says_what_is_missing(pia):
    wren = holding(pia, gp=3, sp=5)
    assert pia.refusal("pay", wren, amount=5, coin="gp") == "Wren is 1 gp, 5 sp short."


@pytest.mark.parametrize("amount", ["", "0", "-5", "five"])
def test_an_amount_that_is_no_price_is_refused(pia, amount):
    assert "How much" in pia.refusal("pay", holding(pia, gp=9), amount=amount, coin="gp")


def test_a_payment_is_undone_with_its_change(pia):
    wren = holding(pia, pp=2)
    pia.do("pay", wren, **fields_of(pia.post("pay", wren, amount=3, coin="gp")))
    pia.undo()
    assert held(wren) == {"pp": 2}


PURSES = st.fixed_dictionaries(dict.fromkeys(treasure.COPPER_IN, st.integers(0, 30)))


@given(PURSES, st.integers(1, 60), st.sampled_from(list(treasure.COPPER_IN)))
def test_a_purse_loses_exactly_the_price(purse, price, coin):
    cost = treasure.in_copper({coin: price})
    if cost > treasure.in_copper(purse):
        assert treasure.shortfall(purse, price, coin) == cost - treasure.in_copper(purse)
        return
    left = treasure.after_paying(purse, price, coin)
    assert treasure.in_copper(purse) - treasure.in_copper(left) == cost
    assert min(left.values()) >= 0
    assert (treasure.exchange(purse, left) == ({coin: price}, {})) == (purse[coin] >= price)
