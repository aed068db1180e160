"""A PDF is read by where its text stands."""

import random
import textwrap

import pytest
from msgspec.structs import astuple

from scarbook.adventures.reading.book import clipped, read
from scarbook.adventures.reading.found import About, Cause, Spot, Unreadable
from tests.adventures.files import locked_pdf, pdf, two_column_pdf

ROOMS = {
    "1. Boat Shed": "A skiff lies keel up on two trestles, and somebody has stove in its planks. "
    "The oars are missing from their pegs by the door.",
    "2. Net Loft": "Wet nets hang from every rafter and brush the face of whoever climbs the "
    "ladder. Something heavy is wound up in the furthest.",
    "3. Smoke House": "Rows of eels turn slowly above a bed of embers that nobody has fed for a "
    "week. The warmth comes from under the floor.",
}
ALOUD = "Fog rolls in through the open door, and a bell tolls somewhere out on the water."
MAP_NUMBERS = [(90, 400, "1"), (170, 400, "2"), (140, 350, "3"), (200, 330, "S")]
TURNS = {0: "", 90: "0 1 -1 0 842 0 cm", 180: "-1 0 0 -1 595 842 cm", 270: "0 -1 1 0 0 595 cm"}


def prose(x, y, words, letters=46, face="R"):
    lines = textwrap.wrap(words, letters)
    return [(x, y - 12 * place, face, 10, line) for place, line in enumerate(lines)]


def room(x, y, number, letters=46):
    title, words = [*ROOMS.items()][number - 1]
    return [(x, y, "B", 12, title), *prose(x, y - 16, words, letters)]


def stacked(top=780):
    return [line for number in (1, 2, 3) for line in room(50, top + 80 - 80 * number, number)]


def rooms(*pages, **keys):
    found = read(pdf(pages, **keys)).rooms
    return {f"{each.key}. {each.title}": " ".join(each.plain.split()) for each in found}


def text(*items):
    return "\n\n".join(page.text for page in read(pdf([items])).pages)


def across(lines):
    return sorted(lines, key=lambda line: (-line[1], line[0]))


@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_drawing_changes_nothing(seed):
    chance = random.Random(seed)
    letters, width, first = chance.choice([(24, 125, 3), (34, 165, 3), (46, 225, 2)])
    places = [(0, 740), (1, 740 - chance.choice([0, 5, 60])), (2, 740) if first == 3 else (1, 560)]
    blocks = [room(40 + width * at, y, n, letters) for n, (at, y) in enumerate(places, 1)]
    blocks.append([(40, 790, "B", 22, "Three Sheds Down by the Salt Water")])
    chance.shuffle(blocks)
    lines = [line for block in blocks for line in block]
    page = chance.choice([lines, across(lines), chance.sample(lines, len(lines))])
    assert list(rooms(page).items()) == list(ROOMS.items())


def test_columns_begin_again_under_a_heading_across_them():
    first, second = prose(50, 764, ROOMS["1. Boat Shed"])[:2], prose(50, 764, ROOMS["1. Boat Shed"])
    top = [*room(50, 780, 1)[:1], *first, *((310, y + 36, *rest) for _, y, *rest in second[2:])]
    page = [*top, (230, 700, "B", 16, "Across the Yard"), *room(50, 670, 2), *room(310, 670, 3)]
    assert rooms(across(page)) == ROOMS


def test_three_columns_begin_again_under_a_centred_heading():
    top = [*room(40, 780, 1, 24)[:3], *room(220, 780, 2, 24), *room(400, 780, 3, 24)]
    under = [line for x in (40, 220, 400) for line in prose(x, 650, ALOUD, 24)]
    book = read(pdf([across([*top, (250, 674, "B", 16, "Tides"), *under])]))
    assert book.pages[-1].plain.split() == ALOUD.split() * 3


def test_a_centred_heading_comes_before_the_short_line_under_it():
    page = [(260, 800, "B", 16, "The Shore"), *room(50, 770, 1), *room(50, 690, 2)]
    assert [each.section for each in read(pdf([page, room(50, 770, 3)])).rooms] == [None] * 3
    assert rooms(page, room(50, 770, 3)) == ROOMS


def test_text_goes_round_a_picture():
    words = " ".join([ROOMS["1. Boat Shed"]] * 2)
    head, *lines = [(50, 780, "B", 12, "1. Boat Shed"), *prose(50, 764, words, 22)]
    lines = [(170 if 2 < at < 7 else x, *rest) for at, (x, *rest) in enumerate(lines)]
    page = [head, *lines, *room(310, 780, 2), *room(310, 690, 3)]
    assert rooms(page) == ROOMS | {"1. Boat Shed": words}


@pytest.mark.parametrize(
    "box",
    [
        "q .9 g 45 690 230 30 re f Q",
        "45 690 230 30 re S",
        "q .9 g 45 705 230 15 re f 45 690 230 15 re f Q",
        "45 690 230 .5 re f 45 720 230 .5 re f 45 690 .5 30 re f 275 690 .5 30 re f",
        "q 230 0 0 30 45 690 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID DD> EI Q",
    ],
    ids=["shade", "frame", "shade by the line", "frame by the side", "picture"],
)
def test_boxed_text_that_is_drawn_last_stays_in_its_room(box):
    page = [*room(50, 780, 1), *room(50, 660, 2), *room(310, 780, 3), box, *prose(50, 708, ALOUD)]
    found = [each.text for each in read(pdf([page])).rooms]
    assert found == [f"{ROOMS['1. Boat Shed']}\n\n> {ALOUD}", *[*ROOMS.values()][1:]]


@pytest.mark.parametrize(
    "shape",
    [
        "q .9 g 0 0 595 842 re f Q",
        "q 1 g 45 720 240 55 re f Q",
        "45 720 240 75 re S",
        "45 720 240 55 re S 285 720 100 55 re S",
    ],
    ids=["background", "white", "around the whole room", "cell"],
)
def test_other_shapes_make_no_boxed_text(shape):
    assert ">" not in text(shape, *stacked())


def test_a_sidebar_does_not_end_its_room():
    sidebar = ["45 670 240 50 re S", (50, 705, "B", 14, "Tides"), *prose(50, 690, ALOUD)]
    page = [*room(50, 780, 1), *prose(50, 650, "It ebbs."), *room(50, 620, 2), *room(50, 540, 3)]
    assert rooms([*page, *sidebar])["1. Boat Shed"].endswith(f"Tides {ALOUD} It ebbs.")


def test_text_under_a_box_is_not_there():
    page = [(50, 705, "R", 10, "An earlier draft of it."), "q .9 g 45 690 230 30 re f Q"]
    assert text(*page, *prose(50, 708, ALOUD)) == f"> {ALOUD}"


def test_bold_and_italics_are_kept():
    line = (
        "BT 50 700 Td /R 10 Tf (Two ) Tj /B 10 Tf (mud crabs) Tj /R 10 Tf ( guard a ) Tj "
        "/I 10 Tf (rope of knots) Tj /R 10 Tf ( and a ) Tj 2 Tr (key) Tj 0 Tr ( here.) Tj ET"
    )
    assert text(line) == "Two **mud crabs** guard a _rope of knots_ and a **key** here."


@pytest.mark.parametrize(
    "bullet", [lambda y: (50, y, "R", 10, "•"), lambda y: f"52 {y + 1} 3 3 re f"]
)
def test_bullets_are_kept(bullet):
    items = [(64, 700, "R", 10, "a coil of rope"), (64, 688, "R", 10, "two oars")]
    assert text(*items, bullet(700), bullet(688)) == "- a coil of rope\n- two oars"


def test_bullets_are_kept_from_plain_text():
    typed = "The chest holds:\n• a coil of rope\n▪two oars"
    assert read(typed.encode()).pages[0].text.endswith("\n- a coil of rope\n- two oars")


@pytest.mark.parametrize("by_column", [False, True])
def test_a_tables_rows_stay_together(by_column):
    rows = [("1-2", "Gulls mob the tallest of the party"), ("3", "Fog"), ("4", "A seal barks")]
    cells = [(50 + 30 * x, 680 - 12 * y, "R", 10, rows[y][x]) for y in range(3) for x in (0, 1)]
    page = [(50, 700, "B", 12, "On the Shore (1d4)"), *(sorted(cells) if by_column else cells)]
    (table,) = read(pdf([[*page, *room(310, 700, 1)]])).tables
    assert [row.text for row in table.rows] == [words for _, words in rows]


def test_a_cell_that_wraps_stays_whole():
    cells = [(50, 680, "1"), (70, 680, "Gulls mob the tallest"), (70, 668, "of the party")]
    cells += [(200, 680, "5 gp"), (50, 650, "2"), (70, 650, "Fog"), (200, 650, "8 gp")]
    assert "tallest of the party" in text(*((x, y, "R", 10, words) for x, y, words in cells))


def test_a_rooms_key_is_not_the_next_row_of_a_table():
    rows = [(50, 700 - 12 * face, "R", 10, f"{face} Gulls") for face in (1, 2)]
    heads = [(x, y, face, 10, words) for x, y, face, _, words in room(50, 650, 3)]
    page = [(50, 700, "R", 10, "Roll 1d2:"), *rows, *heads, (50, 580, "B", 10, "4. Quay")]
    assert "3. Smoke House" in rooms(page)


def test_a_title_over_the_middle_column_comes_first():
    lines = prose(40, 760, ROOMS["1. Boat Shed"], 24)
    rest = [(220, y + 48, *more) for _, y, *more in lines[4:]]
    page = [(40, 776, "B", 12, "1. Boat Shed"), *lines[:4], *rest, *room(220, 700, 2, 24)]
    assert rooms([(240, 810, "B", 18, "The Shore"), *page, *room(400, 776, 3, 24)]) == ROOMS


def test_a_ruled_table_of_long_cells_is_read_by_the_row():
    rows = [
        (f"The {tide} tide comes in at last", f"Every {tide} boat is set adrift") for tide in "xy"
    ]
    cells = [(50 + 200 * x, 680 - 20 * y, "R", 10, rows[y][x]) for y in (0, 1) for x in (0, 1)]
    assert text("45 674 m 450 674 l S", *cells).split() == " ".join(sum(rows, ())).split()


def test_a_maps_numbers_and_labels_are_left_out():
    labels = [(x, y, "R", 10, words) for x, y, words in [*MAP_NUMBERS, (100, 300, "Low tide")]]
    assert rooms([*labels, *stacked()]) == ROOMS
    assert "Low tide" in read(pdf([[*labels, *stacked()]])).doubts[About.LABELS]


def test_a_key_on_a_line_of_its_own_is_no_maps_number():
    page = [
        (x, y, face, size, words[:1] if face == "B" else words)
        for x, y, face, size, words in stacked()
    ]
    assert [each.plain for each in read(pdf([page])).rooms] == [*ROOMS.values()]


@pytest.mark.parametrize(
    "heading",
    [
        (50, 800, "B", 16, "T H E  S H O R E"),
        "q BT /B 16 Tf 6 Tc 50 800 Td (THE SHORE) Tj ET Q",
        "BT /B 16 Tf 50 800 Td [(T)-400(H)-400(E)-1200(S)-400(H)-400(O)-400(R)-400(E)] TJ ET",
    ],
)
def test_spaced_letters_are_words(heading):
    assert read(pdf([[heading, *stacked(760)]])).title == "THE SHORE"


@pytest.mark.parametrize("opening", ["The fog", "A thick fog", "At dusk the fog"])
@pytest.mark.parametrize("is_last", [False, True])
def test_a_drop_capital_begins_its_word(opening, is_last):
    words = f"{opening} rolls in at the open door, and a bell tolls somewhere out on the water."
    capital = [(50, 688, "R", 30, words[0])]
    lines = prose(50, 700, words[1:].strip(), 34)
    lines = [(72 if y > 680 else x, y, *rest) for x, y, *rest in lines]
    assert text(*(lines + capital if is_last else capital + lines)) == words


def test_a_hyphen_that_the_book_has_elsewhere_stays():
    lines = ["A half-orc waits at the door, and another half-", "orc sleeps behind it."]
    assert "another half-orc" in text(*((50, 700 - 12 * n, "R", 10, lines[n]) for n in (0, 1)))


def test_text_outside_the_crop_box_is_not_there():
    page = [*stacked(), *prose(400, 700, ALOUD), *prose(50, 100, ALOUD)]
    assert rooms(page, keys="/CropBox[30 500 330 820]") == ROOMS
    assert read(pdf([page], keys="/CropBox[30 500 330 820]")).sheets == [(300, 320)]


@pytest.mark.parametrize("shown", TURNS)
@pytest.mark.parametrize("written", TURNS)
def test_a_turned_page_reads_the_same_and_its_boxes_hold_its_rooms(shown, written):
    page = across([*room(260, 560, 1, 30), *room(260, 460, 2, 30), *room(420, 560, 3, 30)])
    data = pdf([[TURNS[written], *page]], keys=f"/Rotate {shown}")
    book = read(data)
    assert book.sheets == [(842, 595) if shown % 180 else (595, 842)]
    found = [" ".join(clipped(data, *each.spots).split()) for each in book.rooms]
    assert found == [f"**{title}** {words}" for title, words in ROOMS.items()]


def test_a_spot_is_measured_from_the_top_left_of_the_page_as_shown():
    (spot,) = read(pdf([room(50, 780, 1)], keys="/Rotate 90")).rooms[0].spots
    assert astuple(spot) == pytest.approx((1, 0.87, 0.08, 0.94, 0.43), abs=0.02)


def test_a_room_has_a_box_for_each_column_that_it_runs_through():
    spots = read(two_column_pdf(lines=4)).rooms[0].spots
    assert [(spot.page, spot.left > 0.5) for spot in spots] == [(1, True), (2, False)]


def test_a_sloppy_box_takes_the_words_whose_centres_it_holds():
    data = pdf([[], [*stacked(), *room(310, 780, 2)]])
    assert clipped(data, Spot(2, 0.085, 0.08, 0.525, 0.15)) == ROOMS["1. Boat Shed"]
    assert clipped(data, Spot(1, 0, 0, 1, 1)) == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [(locked_pdf(), Cause.LOCKED), (pdf([[]]), Cause.DAMAGED)],
    ids=["locked", "no such page"],
)
def test_a_page_that_cannot_be_clipped_has_a_cause(data, cause):
    with pytest.raises(Unreadable) as caught:
        clipped(data, Spot(2, 0, 0, 1, 1))
    assert caught.value.cause == cause


def test_a_scan_has_pages_to_show_and_says_that_it_has_no_text():
    book = read(pdf([[], []]))
    assert (book.pages, book.sheets, book.doubts) == ([], [(595, 842)] * 2, {About.NO_TEXT: []})


def test_a_line_that_happens_to_end_two_pages_is_no_footer():
    ends = ["Morale is nine.", "Morale is nine.", "It sleeps.", "It waits.", "It has fled."]
    book = read(pdf([[*prose(50, 700, ALOUD), (50, 60, "R", 10, end)] for end in ends]))
    assert book.pages[0].text.count("Morale is nine.") == 2


@pytest.mark.parametrize("seed", range(30))
def test_no_word_is_lost_wherever_it_stands(seed):
    chance = random.Random(seed)
    words = [f"w{a}{b}{c}" for a in "abcde" for b in "abcde" for c in "abcde"]
    page = [
        (
            chance.choice([50, 60, 200, 310, 400]),
            20 + 6 * place,
            chance.choice("RBI"),
            chance.choice([8, 10, 24]),
            word,
        )
        for place, word in enumerate(words)
    ]
    chance.shuffle(page)
    found = clipped(pdf([page]), Spot(1, 0, 0, 1, 1))
    assert [word for word in words if found.count(word) != 1] == []


@pytest.mark.parametrize("seed", range(20))
def test_rooms_in_a_grid_are_read_across_or_down_as_their_keys_count(seed):
    chance = random.Random(seed)
    columns, rows = chance.choice([(2, 2), (2, 3), (3, 2)])
    cells = [(40 + 180 * x, 740 - 130 * y) for y in range(rows) for x in range(columns)]
    cells = chance.choice([cells, sorted(cells, key=lambda cell: cell[0])])
    wanted = {f"{n}. Shed": words for n, words in enumerate([*ROOMS.values()] * 2, 1)}
    wanted = dict([*wanted.items()][: len(cells)])
    page = []
    for (x, y), (head, words) in zip(cells, wanted.items(), strict=True):
        page += [(x, y, "B", 10, head), *prose(x, y - 16, words, 32)]
    assert list(rooms(across(page)).items()) == list(wanted.items())


@pytest.mark.parametrize("x", [280, 310, 340, 400])
def test_a_row_of_two_rooms_may_follow_a_row_of_three(x):
    page = [line for n in (1, 2, 3) for line in room(180 * n - 140, 740, n, 32)]
    page += [(40, 600, "B", 12, "4. Slip"), *prose(40, 584, ALOUD)]
    page += [(x, 600, "B", 12, "5. Pier"), *prose(x, 584, ALOUD, 36)]
    assert rooms(page) == ROOMS | {"4. Slip": ALOUD, "5. Pier": ALOUD}


def test_headings_in_the_margin_go_with_the_text_beside_them():
    heads = [(30, 740 - 70 * at, "B", 14, head) for at, head in enumerate(ROOMS)]
    texts = [prose(190, 740 - 70 * at, words, 70) for at, words in enumerate(ROOMS.values())]
    assert rooms(heads + [line for lines in texts for line in lines]) == ROOMS


def test_a_column_that_is_all_boxes_is_read_before_the_next():
    first, *others = ROOMS.items()
    page = [*room(310, 780, 2), *room(310, 700, 3), "44 756 240 34 re S", "44 722 240 32 re S"]
    page += [*prose(50, 778, ALOUD), *prose(50, 742, ALOUD)]
    assert rooms(room(50, 780, 1), page) == dict(
        [(first[0], f"{first[1]} {ALOUD} {ALOUD}"), *others]
    )


def test_boxes_beside_the_rooms_go_each_to_its_own():
    page = stacked()
    for y in (764, 684, 604):
        page += [f"324 {y - 20} 236 34 re S", *prose(330, y, ALOUD)]
    assert rooms(page) == {head: f"{ALOUD} {words}" for head, words in ROOMS.items()}


@pytest.mark.parametrize("number", ["1", "1/1", "Page 1 of 1", "- 1 -"])
def test_the_footer_of_an_only_page_is_told_by_its_number(number):
    assert rooms([*stacked(), (50, 25, "R", 8, "Three Sheds"), (500, 25, "R", 8, number)]) == ROOMS


@pytest.mark.parametrize("apart", [0.6, 1.2, 1.5, 1.8, 2.1, 2.4, 3, 4])
@pytest.mark.parametrize("is_kerned", [False, True])
def test_letters_set_a_little_apart_stay_words(apart, is_kerned):
    page = []
    for at, (head, words) in enumerate(ROOMS.items()):
        gaps = (-apart * 1000 / 12 + 50 * (is_kerned and n % 3 == 1) for n in range(len(head)))
        letters = "".join(f"({each}){gap:.0f}" for each, gap in zip(head, gaps, strict=True))
        page += [f"BT /B 12 Tf 50 {780 - 80 * at} Td [{letters}] TJ ET"]
        page += prose(50, 764 - 80 * at, words)
    assert rooms(page) == ROOMS


def test_rooms_that_are_yet_to_be_written_are_no_map():
    page = stacked()
    for n in (4, 5, 6, 7):
        page += [(50, 800 - 70 * n, "B", 12, f"{n}. Cell"), (50, 776 - 70 * n, "R", 10, "…")]
    assert list(rooms(page)) == [*ROOMS, "4. Cell", "5. Cell", "6. Cell", "7. Cell"]
