"""Adventures of our own, and a typesetter that is just enough to print one as a PDF."""

import textwrap

TITLE = "The Drowned Mill"
MILL = [
    ("title", TITLE),
    ("text", "The miller has not been seen since the flood, and his wheel still turns by night."),
    ("section", "Level 1: The Mill"),
    ("room", "1. Wheel House"),
    (
        "text",
        "Water drips from the rafters. A loose board hides a poisoned needle: save vs. poison or "
        "take 2d6 damage. A ladder goes down to room 2.",
    ),
    ("text", "3 Goblins: AC 6, HD 1-1, #At 1 spear, Dam 1d6, Sv NM, ML 7"),
    ("text", "Under the millstone lies a sack with 120 gp."),
    ("room", "2. Flooded Cellar"),
    ("text", "The water is waist deep, and 1d6 ghouls wait beneath it. They hear on a 2-in-6."),
    ("section", "Level 2: The Race"),
    ("room", "3. Sluice"),
    ("text", "A rusted gate holds back the river. 2 mill eels coil around its chain."),
    ("room", "4. Miller's Rest"),
    ("text", "The miller sits here, quite drowned, with 2d6 x 10 sp in his apron."),
    ("section", "Wandering Monsters (1d4)"),
    ("text", "1-2 1d4 giant rats"),
    ("text", "3 2 skeletons"),
    ("text", "4 A cold draught puts out the torches"),
    ("section", "New Monsters"),
    ("text", "Mill Eel: AC 7, HD 2, #At 1 bite, Dam 1d6, Sv F1, ML 8"),
]
FONTS = {"title": ("B", 20), "section": ("B", 14), "room": ("B", 10), "text": ("R", 10)}


def two_column_pdf(parts=MILL, lines=9, *, across=False, header=f"{TITLE} - an adventure"):
    """With a running header and page numbers. `across` draws both columns a line at a time."""
    set_lines = []
    for style, words in parts:
        wrapped = textwrap.wrap(words, 46)
        set_lines += [(style, line, place == 0) for place, line in enumerate(wrapped)]
    pages = []
    for number, first in enumerate(range(0, len(set_lines), 2 * lines), 1):
        drawn = []
        for column in (0, 1):
            y = 770
            for style, line, opens in set_lines[first + column * lines :][:lines]:
                y -= FONTS[style][1] + (8 if opens else 2)
                drawn.append((50 + 260 * column, y, *FONTS[style], line))
        if across:
            drawn.sort(key=lambda each: -each[1])
        pages.append([(50, 810, "R", 8, header), *drawn, (295, 25, "R", 8, str(number))])
    return pdf(pages)


def text_field(typed):
    """Filled in by a program that leaves the drawing of it to the viewer."""
    return (
        "<</Type/Annot/Subtype/Widget/FT/Tx/T(field)/F 4/P 5 0 R/Rect[50 670 400 695]"
        f"/DA(/R 10 Tf 0 g)/V({typed})>>"
    )


def drawn(x, y, face, size, words):
    return f"BT /{face} {size} Tf {x} {y} Td <{words.encode('cp1252').hex()}> Tj ET"


def pdf(pages, trailer="", typed="", keys=""):
    """Each page is a list of (x, y, font, size, words) and of PDF's own operators.

    `typed` fills a field on the first, and `keys` go into every page's dictionary.
    """
    field = f"{5 + 2 * len(pages)} 0 R"
    form = f"/AcroForm<</Fields[{field}]/NeedAppearances true/DR<</Font<</R 3 0 R>>>>>>"
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding>>"
    italic = font.format("Helvetica-Oblique")
    kids = " ".join(f"{5 + 2 * place} 0 R" for place in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{form if typed else ''}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        font.format("Helvetica"),
        font.format("Helvetica-Bold"),
    ]
    for page in pages:
        stream = "\n".join(each if isinstance(each, str) else drawn(*each) for each in page)
        fields = f"/Annots[{field}]" if typed and page is pages[0] else ""
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{fields}{keys}"
            f"/Resources<</Font<</R 3 0 R/B 4 0 R/I{italic}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    objects += [text_field(typed)] if typed else []
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{index}{ending}".encode()


def locked_pdf():
    """Its keys fit no empty password."""
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    return pdf([[(50, 700, "R", 10, "Secret")]], lock)
