import pytest
from hypothesis import given
from hypothesis import strategies as st

from scarbook.adventures import styles
from scarbook.adventures.styles import BOLD, BOXED, ITALIC, Styled
from tests.adventures.shelved import shelved, taps

PIECES = st.lists(
    st.tuples(st.text("ab2 *_>#\\.(\n", max_size=6), st.integers(0, BOLD | ITALIC | BOXED))
)


@given(PIECES)
def test_styles_never_change_a_text(pieces):
    styled = Styled.join(Styled.plain(*each) for each in pieces)
    assert styles.plain(styles.write(styled)) == styled.text


@pytest.mark.parametrize(
    "text",
    ["HD 2*, or HD 3**", "2d6*10 gp and 1d4*100 sp", "a (*) b (*)", "*Poison. HD 3* each", ">5 gp"],
)
def test_a_stat_block_keeps_its_stars(text):
    assert styles.read(text) == Styled.plain(text)
    assert styles.write(Styled.plain(text)) == text


def test_styles_are_written_as_markdown():
    text = "> A **red door**, _ajar_.\n\n**_Trap:_** a **Ghoul, HD 2\\***"
    assert styles.plain(text) == "A red door, ajar.\n\nTrap: a Ghoul, HD 2*"
    assert styles.write(styles.read(text)) == text


def test_a_room_shows_its_styles_around_its_marks(gm):
    shelved(gm, [("1", "Hall", "> A *cold* <hall>.\n\nA **box** holds **40** gp.")])
    page = gm.get("party")
    assert "<p>A <i>cold</i> &lt;hall&gt;.</p>" in page.text
    assert "A <b>box</b> holds <a" in page.text
    assert list(taps(page)) == ["40 gp"]
