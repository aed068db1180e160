"""Reading Markdown and HTML drops and changes nothing but markup."""

import pytest

from scarbook.adventures.reading.book import read
from scarbook.adventures.reading.texts.markup import markdown_lines
from tests.scribbles import AS_TYPED, letters, scribbles


def room(text, layout="# Mill\n\n## 1. Gate\n\n{}\n\n## 2. Till\n\nCoins.\n\n## 3. Loft\n\nBats."):
    pages = read(layout.format(text).encode()).pages
    assert [page.key for page in pages if page.key] == ["1", "2", "3"]
    return next(page.plain for page in pages if page.key)


@pytest.mark.parametrize(
    "typed",
    [
        *AS_TYPED,
        "30. 70. 120.",
        "30. Rats\n70. Bats\n120.",
        "99) Troll\n00) Dragon",
        "+ 2 to hit",
        "It costs ~~50~~ 20 gp.",
        "<!-- an arrow points left",
    ],
)
def test_a_room_holds_what_was_typed(typed):
    assert room(typed) == typed


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("*2d6*10 gp* lie <u>here</u>.<!-- page 3 -->", "2d6*10 gp lie here."),
        ("**Ghoul: HD 2*, AC 6**, asleep.", "Ghoul: HD 2*, AC 6, asleep."),
        ("See [the till](#till), [a map](map.png).", "See the till, a map."),
        ('<details open><font color="red">Dark.</details>', "Dark."),
        ("<Secret door>\nIt is **locked**.", "<Secret door>\nIt is locked."),
        ("It holds 50<sup>1</sup> gp.", "It holds 50^1 gp."),
        ("```text\nDark.\n```", "Dark."),
    ],
)
def test_markup_is_left_out(typed, text):
    assert room(typed) == text


@pytest.mark.parametrize(
    "layout",
    [
        "<h2>1. Gate</h2><p>{}</p><h2>2. Till</h2><p>Coins.</p><h2>3. Loft</h2><p>Bats.</p>",
        "1. Gate\n\n{}\n\n2. Till\n\nCoins.\n\n3. Loft\n\nBats.",
    ],
)
@pytest.mark.parametrize("typed", ["A <Secret door> sags.", "A <Body of a dwarf>.", "If x<y, run."])
def test_words_in_brackets_stay_in_html_and_plain_text(layout, typed):
    assert room(typed, layout) == typed


@pytest.mark.parametrize(("typed", "read_as"), [("111", "123"), ("121", "121"), ("012", "012")])
def test_only_ones_throughout_are_counted(typed, read_as):
    lines = markdown_lines("\n".join(f"{number}. Rats" for number in typed))
    assert "".join(line.text[0] for line in lines) == read_as


def test_no_letter_or_digit_is_lost_from_any_markdown():
    for typed in scribbles(1500):
        assert letters("".join(line.text for line in markdown_lines(typed))) == letters(typed), (
            typed
        )
