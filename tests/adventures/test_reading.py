import random
import re
import textwrap
from collections import Counter

import pytest

from scarbook.adventures.reading.book import read
from scarbook.adventures.reading.found import About, Cause, Unreadable
from tests.adventures.files import MILL, TITLE, locked_pdf, pdf, two_column_pdf

ROOMS = [
    ("Gate", "Two bronze doors stand ajar, and a cold wind blows through them."),
    ("Old Well", "It is forty feet deep. 3 stirges roost in its shaft."),
    ("Chapel", "The altar hides 200 gp. Whoever lifts it must save or be cursed."),
]
LAYOUTS = {
    "headings": "## {key}. {title}\n\n{text}\n",
    "headings with a no-break space": "##\xa0{key}. {title}\n\n{text}\n",
    "headings with a dash": "### {key} – {title}\n{text}\n",
    "the key last": "## {title} ({key})\n\n{text}\n",
    "bold": "**{key}. {title}.** {text}\n",
    "a list": "{key}. **{title}**: {text}",
    "a table": "| {key} | {title} | {text} |",
    "run in": "{key}. {title}: {text}",
    "a line of its own": "{key}) {title}\n{text}\n",
    "the word": "Room {key}: {title}\n{text}\n",
    "Italian": "Stanza {key} - {title}\n\n{text}\n",
    "HTML": "<h3>{key}. {title}</h3><p>{text}</p>",
    "HTML in bold": "<p><b>{key}. {title}</b><br>{text}</p>",
}


def written(layout, keys="123"):
    parts = zip(keys, ROOMS, strict=True)
    return "\n".join(LAYOUTS[layout].format(key=k, title=a, text=b) for k, (a, b) in parts)


def rooms(data):
    data = data.encode() if isinstance(data, str) else data
    return [(room.key, room.title, room.text) for room in read(data).rooms]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_rooms_however_it_is_saved(layout):
    text = written(layout)
    expected = [(str(key), *room) for key, room in enumerate(ROOMS, 1)]
    assert rooms(text) == expected
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert rooms(text.replace("\n", "\r\n").encode(encoding)) == expected
    for case in (str.upper, str.lower):
        assert rooms(case(text)) == [tuple(map(case, room)) for room in expected]


@pytest.mark.parametrize("keys", ["4 4a 5", "A1 A2 A3", "2-13 2-14 2-15", "0101 0102 0304"])
def test_other_keys(keys):
    assert [key for key, *_ in rooms(written("headings", keys.split()))] == keys.split()


def test_a_list_inside_a_room_stays_there():
    levers = "Three levers:\n1. Opens the door.\n2. Floods the room.\n3. Does nothing.\n"
    text = written("a line of its own").replace("3) Chapel", f"{levers}\n3) Chapel")
    found = rooms(text.replace(")", "."))
    assert [title for _, title, _ in found] == ["Gate", "Old Well", "Chapel"]
    assert found[1][2].endswith("3. Does nothing.")


def test_each_level_may_count_from_one():
    text = f"# Keep\n\n## Level 1\n\n{written('bold')}\n## Level 2\n\n{written('bold', '124')}"
    book = read(text.encode())
    assert [f"{room.section}: {room.key}" for room in book.rooms][2:4] == [
        "Level 1: 3",
        "Level 2: 1",
    ]
    assert (book.title, len(book.rooms)) == ("Keep", 6)


def test_a_missing_key_is_pointed_out():
    assert read(written("headings", "124").encode()).doubts == {About.MISSING_KEYS: ["3"]}


def test_places_with_no_keys_are_numbered_and_it_says_so():
    text = "## Rooms\n\n" + "".join(f"### {title}\n\n{text}\n\n" for title, text in ROOMS)
    book = read(text.encode())
    assert [(room.key, room.title) for room in book.rooms][-1] == ("3", "Chapel")
    assert About.OUR_KEYS in book.doubts


@pytest.mark.parametrize(
    "table",
    [
        "| 1d4 | Event |\n|---|---|\n| 1–2 | Rats |\n| 3 | Wind |\n| 4 | A scream |",
        "Roll 1d4:\n1-2. Rats\n3. Wind\n4. A scream",
        "Tira 1d4. 1-2: Rats, 3: Wind, 4: A scream",
        "## Wandering monsters\n\n1-2 Rats\n3 Wind\n4 A scream",
    ],
)
def test_a_table_is_no_series_of_rooms(table):
    book = read(f"{table}\n\n{written('bold')}".encode())
    (found,) = book.tables
    assert found.die == "1d4"
    rows = [(row.low, row.high, row.text) for row in found.rows]
    assert rows == [(1, 2, "Rats"), (3, 3, "Wind"), (4, 4, "A scream")]
    assert len(book.rooms) == 3


def test_rows_that_start_at_nought_fit_no_die():
    assert read(b"## Wandering monsters\n\n0 Rats\n1 Wind\n2 Bats").tables == []


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_one_after_the_other(across):
    book = read(two_column_pdf(across=across))
    assert book.title == TITLE
    assert [(room.key, room.section[:7]) for room in book.rooms] == [
        ("1", "Level 1"),
        ("2", "Level 1"),
        ("3", "Level 2"),
        ("4", "Level 2"),
    ]
    assert book.rooms[0].text.split() == " ".join(words for _, words in MILL[4:7]).split()
    assert book.rooms[2].text == MILL[11][1]


@pytest.mark.parametrize("before", [b"\xef\xbb\xbf\r\n", b"X-Header: of a mail\r\n" * 200])
def test_bytes_before_a_pdfs_header_change_nothing(before):
    assert read(before + two_column_pdf()) == read(two_column_pdf())


def test_a_text_that_mentions_a_pdfs_header_is_text():
    assert "%PDF-1.4 on" in read(b"Someone has scratched %PDF-1.4 on the wall.").pages[0].text


def test_a_pdfs_filled_field_is_read():
    form = pdf([[(50, 700, "R", 10, "The password of the gate is")]], typed="swordfish, they say.")
    assert "swordfish, they say." in read(form).pages[0].text


def test_a_word_broken_at_the_end_of_a_line_is_mended():
    lines = ["The passage winds on through the moun-", "tain, and ends at a door."]
    page = [(50, 700 - 12 * place, "R", 10, line) for place, line in enumerate(lines)]
    assert "the mountain, and" in read(pdf([page])).pages[0].text


def test_a_blank_line_in_mid_sentence_ends_nothing():
    text = written("run in").replace("ajar, and a cold", "ajar, and\n\na cold")
    assert rooms(text) == rooms(written("run in"))


def test_copied_text_loses_its_headers_and_page_numbers():
    pages = {n: f"The wall goes on for {n} miles into the dark, and\n" * 25 for n in (7, 8, 9)}
    text = "".join(f"{page}{number}\nThe Long Wall\n" for number, page in pages.items())
    assert read(text.encode()).pages[0].text.split() == "".join(pages.values()).split()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", Cause.EMPTY),
        (locked_pdf(), Cause.LOCKED),
        (two_column_pdf()[:300], Cause.DAMAGED),
        (pdf([[]] * 401), Cause.TOO_MANY_PAGES),
        (b"PK\x03\x04", Cause.NOT_TEXT),
        (b"word " * 801_000, Cause.TOO_LONG),
    ],
    ids=lambda value: value if isinstance(value, Cause) else "",
)
def test_what_cannot_be_read_has_a_cause(data, cause):
    with pytest.raises(Unreadable) as caught:
        read(data)
    assert caught.value.cause == cause


def scrawl(chance):
    """Parts of a book in no sensible order. Each word is new, so a lost one shows."""
    fresh = ("w" + "".join("abcdefghij"[int(d)] for d in str(n)) for n in range(10**6))

    def words(most):
        return " ".join(next(fresh) for _ in range(chance.randint(1, most))).capitalize()

    key = 0
    for _ in range(chance.randint(3, 30)):
        key = chance.choice([key + 1] * 5 + [1, key + 3])
        yield chance.choice(
            [
                ("section", words(4)),
                ("section", f"Level {key}: {words(2)}"),
                ("room", f"{key}. {words(3)}"),
                ("room", words(3)),
                ("text", f"{key}. {words(3)}: {words(30)}."),
                ("text", f"{key} {words(9)}"),
                ("text", f"{words(40)}. {words(9)}."),
                ("text", f"{words(2)}: AC 5, HD 2 {words(3)}"),
                ("text", f"1d{key} {words(2)}"),
            ]
        )


def as_markdown(parts):
    marks = {"section": "## {}", "room": "**{}**", "text": "{}"}
    return "\n\n".join(marks[style].format(words) for style, words in parts).encode()


def as_html(parts):
    tags = {"section": "h2", "room": "h3", "text": "p"}
    return "".join(f"<{tags[style]}>{words}</{tags[style]}>" for style, words in parts).encode()


def as_text(parts):
    return "\n".join(textwrap.fill(words, 50) for _, words in parts).encode()


@pytest.mark.parametrize("save", [as_markdown, as_html, as_text, two_column_pdf])
def test_no_word_is_lost_and_none_of_the_text_is_doubled(save):
    def words_in(texts):
        return Counter(re.findall(r"\b[Ww][a-j]+\b", " ".join(filter(None, texts))))

    for seed in range(60):
        parts = list(scrawl(random.Random(seed)))
        book = read(save(parts))
        body = words_in(page.plain for page in book.pages)
        heads = words_in(head for page in book.pages for head in (page.title, page.section))
        assert set(body + heads + words_in([book.title])) == set(
            words_in(dict(map(reversed, parts)))
        )
        assert set(body.values()) <= {1}, seed


def test_a_large_page_number_at_the_foot_is_no_heading():
    def page(number):
        words = [f"{number + 10}. Vault", "Dust lies thick on the floor of this low room."]
        lines = [(50, 660, "B", 10, words[0]), (50, 648, "R", 10, words[1])]
        top = [(50, 680, "R", 10, "A draught comes from the north.")] * (number > 1)
        return [*top, *lines, (295, 25, "R", 14, str(number))]

    found = read(pdf([page(number) for number in (1, 2, 3)]))
    assert [each.key for each in found.pages] == ["11", "12", "13"]
    assert found.pages[0].text.endswith("from the north.")
