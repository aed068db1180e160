"""Word's and Writer's files, from their XML."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PART = "application/vnd.openxmlformats-officedocument.wordprocessingml"
WRITER = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{each: each for each in ("office", "text", "style", "table")},
        "fo": "xsl-fo-compatible",
        "draw": "drawing",
    }.items()
)


def zipped(members):
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content, None if name == "mimetype" else ZIP_DEFLATED)
    return packed.getvalue()


def docx(body, styles="", numbering="", **others):
    def relations(targets):
        each = (f'<Relationship Id="{k}" Type="{RELATION}/{k}" Target="{v}"/>' for k, v in targets)
        return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'

    parts = {"document": f"<w:body>{body}</w:body>", "styles": styles, "numbering": numbering}
    parts |= others
    kinds = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{PART}.{name}{".main" * (name == "document")}+xml"/>'
        for name in parts
    )
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{kinds}</Types>',
            "_rels/.rels": relations([("officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": relations((e, f"{e}.xml") for e in list(parts)[1:]),
            **{f"word/{k}.xml": f"<w:{k} {WORD}>{v}</w:{k}>" for k, v in parts.items()},
        }
    )


def run(words, formats=""):
    return f'<w:r><w:rPr>{formats}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(words, style="", formats=""):
    runs = words if words.startswith("<") else run(words)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{formats}</w:pPr>{runs}</w:p>'


def style(name, formats=""):
    inside = f'<w:name w:val="{name}"/><w:pPr>{formats}</w:pPr>'
    return f'<w:style w:type="paragraph" w:styleId="{name}">{inside}</w:style>'


def odt(body, styles="", manifest="", title=""):
    def part(root, inside):
        return f"<office:{root} {WRITER}>{inside}</office:{root}>"

    named = f'<dc:title xmlns:dc="http://purl.org/dc/elements/1.1/">{title}</dc:title>'
    text = f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": part("document-content", text),
            "styles.xml": part("document-styles", f"<office:styles>{styles}</office:styles>"),
            "meta.xml": part("document-meta", f"<office:meta>{named}</office:meta>"),
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
        }
    )
