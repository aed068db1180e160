import random

import pytest

from scarbook.adventures.anchors import find, follow, quote

TWINS = "A chest holds [100 gp]. A sack holds 100 gp."


def cut(text):
    start, end = text.find("["), text.find("]") - 1
    return text.replace("[", "").replace("]", ""), (start, end) if start >= 0 else None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TWINS, "A chest holds [120 gp]. A sack holds 100 gp."),
        (TWINS, "A sack holds 100 gp."),
        (TWINS, "A sack contains 100 gp."),
        (TWINS, "A sack holds 100 gp.\n\nA chest holds [100 gp]."),
        (TWINS, "A jar holds 100 gp. A chest holds [100 gp]. A sack holds 100 gp."),
        (TWINS, "A chest holds [100 gp], and a sack holds 100 gp."),
        (TWINS, "An iron coffer hides [100 gp]. A sack holds 100 gp."),
        (TWINS, "The cook has 5 gp. A sack holds 100 gp."),
        (TWINS, "A chest holds [3 sp]. A sack holds 100 gp."),
        (TWINS, "A chest holds [1,200 gp]. A sack holds 100 gp."),
        (TWINS, "A chest holds [nothing at all]. A sack holds 100 gp."),
        (TWINS, "A sack holds 100 gp. A purse holds 100 gp."),
        ("[100 gp] lie in a chest. 100 gp lie in a sack.", "100 gp lie in a sack."),
        ("A chest holds [100 gp] and a sack holds 100 gp.", "A sack holds 100 gp."),
        (
            "A chest holds [100 gp], a sack holds 100 gp.",
            "A chest holds [90 gp], a sack holds 100 gp.",
        ),
        ("Under it are 150 gp. In it are [50 gp].", "Under it are 160 gp. In it are [50 gp]."),
        ("A box has a key and also [9 gp].", "A box has a key. It also has [9 gp]."),
        ("Chest:\n[7 gp]\nSack:\n7 gp", "Sack:\n7 gp"),
        ("Chest:\n7 gp\nSack:\n[7 gp]", "Chest:\n8 gp\nSack:\n[7 gp]"),
        ("[100 gp]", "[120 gp]"),
        ("[100 gp]", ""),
    ],
)
def test_a_stretch_follows_an_edit(old, new):
    (old, span), (new, expected) = cut(old), cut(new)
    assert follow(span, old, new) == expected


@pytest.mark.parametrize("seed", range(40))
def test_a_stretch_stays_in_its_own_sentence_whatever_befalls_the_others(seed):
    dice = random.Random(seed)
    sentences = [
        f"The {each} holds 100 gp." for each in ["box", "jar", "urn", "sack", "vat", "pot", "bag"]
    ]
    mine = dice.choice(sentences)
    edits = [lambda s: s, lambda s: "", lambda s: s.replace("100", "5"), lambda s: f"Dust. {s}"]
    edited = [each if each == mine else dice.choice(edits)(each) for each in sentences]
    dice.shuffle(edited)
    old, new = " ".join(sentences), " ".join(edited)
    before, after = ((at := t.index(mine) + mine.index("100"), at + 6) for t in (old, new))
    assert follow(before, old, new) == after


@pytest.mark.parametrize("seed", range(20))
def test_any_stretch_is_found_by_its_quotation(seed):
    dice = random.Random(seed)
    text = "".join(dice.choices("1 ", k=30))
    span = tuple(sorted(dice.sample(range(31), 2)))
    assert find(*quote(text, span), text) == span


@pytest.mark.parametrize("filler", ["a ", "a. "])
def test_a_long_and_repetitive_text_is_still_followed(filler):
    old = f"{filler * 6000}It holds 100 gp {filler * 6000}"
    at = old.index("100 gp")
    assert follow((at, at + 6), old, old.replace("100", "120")) == (at, at + 6)
