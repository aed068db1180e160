"""Bold, boxes, numbers and titles survive each format, and other formats are named."""

import random

import pytest

from scarbook.adventures.reading import messages
from scarbook.adventures.reading.book import read
from scarbook.adventures.reading.found import Cause, Unreadable
from tests.adventures.documents import docx, odt, paragraph, run, style, zipped

TITLES = ["Gate", "Till", "Loft"]
ROOMS = [(str(key), title) for key, title in enumerate(TITLES, 1)]
BOXED = "> Wet _stone_ gleams.\n\nA **lever** is here."
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
HEADING = style("heading 1")


def in_markdown(text):
    return f"## 1. Gate\n\n{text}\n\n## 2. Till\n\nCoins.\n\n## 3. Loft\n\nBats.".encode()


def in_html(text, head=""):
    rooms = f"<h2>1. Gate</h2>{text}<h2>2. Till</h2><p>Coins.<h2>3. Loft</h2><p>Bats."
    return f"<html><head>{head}</head><body>{rooms}".encode()


def in_word(text, styles="", **parts):
    rooms = [paragraph(f"{key}. {title}", "heading 1") for key, title in ROOMS]
    body = rooms[0] + text + "".join(each + paragraph("Dust.") for each in rooms[1:])
    return docx(body, HEADING + styles, **parts)


def in_writer(text, styles="", **more):
    rooms = [f'<text:h text:outline-level="2">{key}. {title}</text:h>' for key, title in ROOMS]
    rest = "".join(f"{each}<text:p>Dust.</text:p>" for each in rooms[1:])
    return odt(rooms[0] + text + rest, styles, **more)


def writers_style(name, family, properties):
    inside = f"<style:{family}-properties {properties}/>"
    return f'<style:style style:name="{name}" style:family="{family}">{inside}</style:style>'


def rooms(data):
    return [(room.key, room.title) for room in read(data).rooms]


def first_text(data):
    assert rooms(data) == ROOMS
    return read(data).rooms[0].text


@pytest.mark.parametrize(
    "box",
    [
        "> {}",
        "> [!quote]\n> {}",
        "{{{{descriptive\n{}\n}}}}\n\\page",
        "{{{{note,wide\n{}\n}}}}",
        "<div class='descriptive'>\n{}\n</div>",
        "::: readaloud\n{}\n:::",
    ],
)
def test_markdown_keeps_its_boxes(box):
    text = box.format("Wet *stone* gleams.") + "\n\nA __lever__ is here."
    assert first_text(in_markdown(text)) == BOXED


@pytest.mark.parametrize(
    "box",
    [
        "<blockquote>{}</blockquote>",
        '<p class="read-aloud">{}',
        "<div style='border:solid windowtext 1.0pt'><p style='border:none'>{}</p></div>",
        '<p class="c2">{}</p>',
        "<table><tr><td><p>{}</p></td></tr></table>",
    ],
)
def test_html_keeps_its_boxes(box):
    css = "<style>.c1{font-weight:700}.c2{background-color:#eee}.c3{background:#fff}</style>"
    text = (
        box.format("Wet <i>stone</i> gleams.")
        + "<p class=c3>A <span class=c1>lever</span> is here."
    )
    assert first_text(in_html(text, css)) == BOXED


def test_a_frame_around_the_whole_page_is_no_box():
    page = in_html("<p>Dark.").replace(b"<body>", b'<body><div style="border:1px solid">')
    assert first_text(page) == "Dark."


WET = run("Wet ") + run("stone", "<w:i/>") + run(" gleams.", '<w:b w:val="0"/>')


@pytest.mark.parametrize(
    "box",
    [
        paragraph(WET, "Quote"),
        paragraph(WET, "Aloud"),
        paragraph(WET, formats='<w:pBdr><w:left w:val="single"/></w:pBdr>'),
        f"<w:tbl><w:tr><w:tc>{paragraph(WET)}</w:tc></w:tr></w:tbl>",
        f"<w:p><w:r><w:pict><w:txbxContent>{paragraph(WET)}</w:txbxContent></w:pict></w:r></w:p>",
    ],
)
def test_word_keeps_its_boxes(box):
    styles = style("Quote") + style("Aloud", '<w:shd w:fill="D9D9D9"/>')
    struck = "<w:del><w:r><w:delText>not </w:delText></w:r></w:del>"
    lever = paragraph(run("A ") + run("lever", "<w:b/>") + run(" is ") + struck + run("here."))
    assert first_text(in_word(box + lever, styles)) == BOXED


@pytest.mark.parametrize(
    "box",
    [
        '<text:p text:style-name="Quotations">{}</text:p>',
        '<text:p text:style-name="P1">{}</text:p>',
        "<text:p><draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame></text:p>",
        "<table:table><table:table-row><table:table-cell><text:p>{}</text:p></table:table-cell>"
        "</table:table-row></table:table>",
    ],
)
def test_writer_keeps_its_boxes(box):
    styles = writers_style("P1", "paragraph", 'fo:border="0.06pt solid #000000"')
    styles += writers_style("B", "text", 'fo:font-weight="bold"')
    styles += writers_style("I", "text", 'fo:font-style="italic"')
    text = box.format('Wet <text:span text:style-name="I">stone</text:span><text:s/>gleams.')
    text += '<text:p>A <text:span text:style-name="B">lever</text:span> is here.</text:p>'
    assert first_text(in_writer(text, styles)) == BOXED


def scheme(form, label):
    level = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{label}"/>'
    return (
        f'<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="3"/></w:lvlOverride></w:num>'
    )


def listed(number):
    return f'<w:numPr><w:numId w:val="{number}"/></w:numPr>'


@pytest.mark.parametrize("label", ["%1.", "%1", "Stanza %1:"])
def test_word_numbers_headings_by_their_style(label):
    body = "".join(paragraph(title, "heading 1") + paragraph("Dust.") for title in TITLES)
    assert rooms(docx(body, style("heading 1", listed(1)), scheme("decimal", label))) == ROOMS


def test_a_list_in_word_may_start_again_at_any_number():
    items = (
        paragraph(f"{e}: It is dark.", formats=listed(n))
        for e, n in zip(TITLES, "122", strict=True)
    )
    assert [key for key, _ in rooms(docx("".join(items), "", scheme("decimal", "%1.")))] == [*"134"]


def test_word_keeps_bullets():
    items = "".join(paragraph(words, formats=listed(1)) for words in ("Rope", "Oil"))
    assert first_text(in_word(items, numbering=scheme("bullet", "o"))) == "- Rope\n- Oil"


def test_words_footnote_follows_its_paragraph():
    note = f'<w:footnote w:id="2">{paragraph("It bites.")}</w:footnote>'
    text = paragraph(run("A box.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    assert first_text(in_word(text, footnotes=note)) == "A box.\n\nIt bites."


def test_writer_numbers_headings_by_its_outline():
    level = '<text:outline-level-style text:level="2" style:num-format="1" style:num-suffix="."/>'
    body = "".join(
        f'<text:h text:outline-level="2">{e}</text:h><text:p>Dust.</text:p>' for e in TITLES
    )
    assert rooms(odt(body, f"<text:outline-style>{level}</text:outline-style>")) == ROOMS


def test_a_list_in_writer_goes_on_after_other_text():
    level = (
        '<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix=")"/>'
    )
    body = "".join(
        '<text:list text:style-name="L" text:continue-numbering="true"><text:list-item>'
        f"<text:p>{title}</text:p></text:list-item></text:list><text:p>Dust lies here.</text:p>"
        for title in TITLES
    )
    assert rooms(odt(body, f'<text:list-style style:name="L">{level}</text:list-style>')) == ROOMS


def test_words_web_page_keeps_the_numbers_of_its_lists():
    number = "<![if !supportLists]><span style='mso-list:Ignore'>{}&nbsp; </span><![endif]>"
    item = f"<p>{number.format('·')}Rope</p>"
    page = "".join(f"<h2>{number.format(key + '.')}{title}</h2>{item}" for key, title in ROOMS)
    assert first_text(page.encode()) == "- Rope"


@pytest.mark.parametrize(
    "opening",
    ["<p>Draft</p>\n\n", "<h1 align=center>Mill</h1>\n", "<!-- v2 -->\n<div>\n", "<br>\n\n"],
)
def test_markdown_may_open_with_a_tag(opening):
    assert rooms(opening.encode() + in_markdown("Dark.")) == ROOMS


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("> [!danger]- Weak floor\n> It sags.", "**Weak floor**\nIt sags."),
        ("> [!trap]\n> It sags.", "**Trap**\nIt sags."),
        ("> [!note]\n> It sags.", "**Note**\nIt sags."),
        ("> [!info] Read aloud\n> It sags.", "> It sags."),
        ("> [!quote] The porter\n> Go away.", "> **The porter**\n> Go away."),
        ("> It sags.\n>\n> > [!warning] Pit", "> It sags.\n\n**Pit**"),
        ("It is ==locked==. ^k3y9", "It is **locked**."),
        ("Ask [[People/Old Nan|her]] or [[People/Tom]].", "Ask her or Tom."),
        ("![[map.png|300]]Vedi [[Mulino#Cantina]].", "Vedi Cantina."),
    ],
)
def test_obsidians_marks_read_as_it_shows_them(typed, text):
    assert first_text(in_markdown(typed)) == text


@pytest.mark.parametrize(
    "data",
    [
        in_html("<p>Dark.", "<title>Old Mill</title>"),
        in_writer("<text:p>Dark.</text:p>", title="Old Mill"),
        odt('<text:p text:style-name="Title">Old Mill</text:p><text:h>Why</text:h>'),
        docx(
            paragraph("Old Mill", "Title") + paragraph("Why", "heading 1") + paragraph("So."),
            HEADING + style("Title"),
        ),
    ],
    ids=range(4),
)
def test_an_adventure_has_the_name_that_its_file_gives(data):
    assert read(data).title == "Old Mill"


def test_a_document_with_no_title_is_given_none():
    assert read(in_word(paragraph("Dark."))).title is None


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (rb"{\rtf1\ansi Gate\par}", "RTF"),
        (b"From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n\r\n<p>Gate", "MHTML"),
        (b'{\n  "version": "1.2",\n  "rects": []}', "Watabou"),
        ('[{"rooms": 1}]'.encode("utf-16"), "JSON"),
        (OLD_OFFICE + "WordDocument".encode("utf-16-le"), "old .doc"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (odt("", manifest="<encryption-data/>"), "password"),
        (in_word("")[:-200], "damaged"),
        (in_word("<w:p>"), "damaged"),
        (in_writer("")[:300], "damaged"),
        (zipped({"xl/workbook.xml": "<a/>"}), "not a PDF"),
        (odt(""), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_read_is_told_why(data, words):
    with pytest.raises(Unreadable) as caught:
        read(data)
    assert words in messages.why(caught.value.cause)


def test_a_small_archive_of_a_huge_document_is_refused():
    with pytest.raises(Unreadable) as caught:
        read(docx(" " * 61 * 1024**2))
    assert caught.value.cause == Cause.TOO_LONG


@pytest.mark.parametrize("whole", [in_word(paragraph(WET)), in_writer("")], ids=["docx", "odt"])
def test_a_document_with_a_changed_byte_is_read_or_refused(whole):
    chance, refused = random.Random(1), 0
    for _ in range(100):
        data = bytearray(whole)
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            read(bytes(data))
        except Unreadable:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "line",
    [
        "Random encounters (each turn): 1-2 rats (2d4), 3 a draught, 4-6 2 bats.",
        "Mostri erranti: 1–2 ratti; 3 uno spiffero; 4–6 1d4 pipistrelli",
        "Roll a d6: (1-2) rats (3) a draught (4-6) bats",
        "It is cold. Wandering monsters. 1-2 - rats, 3 - 3 orcs, 4-6 - bats",
        "## Wandering monsters\n\n1-2 rats, 3 a draught, 4-6 bats",
    ],
)
def test_a_table_may_run_on_in_one_line(line):
    (table,) = read(f"# Mill\n\n{line}\n\n".encode() + in_markdown("Dark.")).tables
    assert (table.die, [(row.low, row.high) for row in table.rows]) == (
        "1d6",
        [(1, 2), (3, 3), (4, 6)],
    )


def test_things_that_happen_to_count_up_are_no_table():
    assert read(in_markdown("On the shelf: 1 jug, 2 cups, 3 plates, 4 spoons.")).tables == []


def test_a_terminals_colours_hide_no_heading():
    assert rooms(b"\x1b[1m" + in_markdown("Dark.")) == ROOMS


@pytest.mark.parametrize("head", ["**#{} {}.**", "**[{}] {}.**", "**({}) {}:**", "__{}. {}.__"])
def test_bold_keys_alone_make_a_file_markdown(head):
    text = "".join(f"{head.format(*each)} Dust lies thick.\n\n" for each in ROOMS)
    assert rooms(text.encode()) == ROOMS


def test_cells_of_several_lines_may_be_a_room_each():
    cells = "".join(f"<td><b>{key}. {title}</b><br>Dust lies thick." for key, title in ROOMS)
    assert rooms(f"<html><table><tr>{cells}</table>".encode()) == ROOMS
