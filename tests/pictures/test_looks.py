"""A picture that is accepted looks as it does in a viewer."""

import struct
from itertools import product

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from tests.adventures.files import pdf
from tests.pictures.files import HEIC, drawn, fetched, saved, upload

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.fixture
def shown(gm, note):
    return lambda data: fetched(gm, upload(gm, "upload-notepicture", note, data))


def near(colour):
    return pytest.approx(colour, abs=12)


def halves(mode, left, right):
    picture = Image.new(mode, (64, 32), left)
    picture.paste(Image.new(mode, (32, 32), right), (32, 0))
    return picture


def sides(picture):
    return [picture.convert("RGBA").getpixel((x, 16)) for x in (8, 56)]


def opaque(*colours):
    return [near((*colour, 255)) for colour in colours]


def grey_press():
    """An ICC profile of a press that has middle grey ink in the place of cyan."""
    ramp, identity = bytes(range(256)), struct.pack(">9i", *[65536, 0, 0, 0] * 2, 65536)
    lightness = [0 if k else 128 if c else 255 for c, _m, _y, k in product((0, 1), repeat=4)]
    corners = b"".join(bytes([each, 128, 128]) for each in lightness)
    table = b"mft1\0\0\0\0\4\3\2\0" + identity + ramp * 4 + corners + ramp * 3
    tags = struct.pack(">I4sII", 1, b"A2B0", 144, len(table))
    header = (
        struct.pack(">I", 144 + len(table)) + SRGB[4:8] + b"\2\0\0\0prtrCMYKLab " + SRGB[24:128]
    )
    return header + tags + table


@pytest.mark.parametrize(
    ("mode", "white", "kind"),
    [("I;16", 65535, "PNG"), ("I;16B", 65535, "TIFF"), ("I", 65535, "TIFF"), ("F", 1.0, "TIFF")],
)
def test_a_deep_scan_keeps_its_greys(shown, mode, white, kind):
    greys = (type(white)(white * share) for share in (0.2, 0.8))
    assert sides(shown(saved(halves(mode, *greys), kind))) == opaque((51,) * 3, (204,) * 3)


@pytest.mark.parametrize(
    "data",
    [
        saved(halves("RGBA", (0, 0, 0, 255), (0, 0, 0, 0))),
        saved(halves("LA", (0, 255), (0, 0))),
        saved(halves("L", 0, 1).convert("P"), "GIF", transparency=1, optimize=False),
        saved(halves("I;16", 0, 9000), transparency=9000),
    ],
    ids=["colour", "grey", "palette", "deep"],
)
def test_ink_on_a_transparent_ground_gets_white_paper(shown, data):
    assert sides(shown(data)) == opaque(BLACK, WHITE)


def test_white_ink_on_a_transparent_ground_gets_dark_paper(shown):
    chalk = halves("RGBA", (*WHITE, 255), (*WHITE, 0))
    assert sides(shown(saved(chalk))) == opaque(WHITE, (34, 34, 34))


def test_white_rooms_with_thin_black_walls_get_white_paper(shown):
    plan = halves("RGBA", (*WHITE, 255), (*BLACK, 0))
    plan.paste("black", (31, 0, 32, 32))
    assert sides(shown(saved(plan))) == opaque(WHITE, WHITE)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_cmyk_profile_is_applied(shown, kind):
    cyan = drawn((64, 32), (255, 0, 0, 0), kind, "CMYK", icc_profile=grey_press())
    assert shown(cyan).getpixel((8, 8)) == near((119, 119, 119))


def test_an_rgb_profile_is_applied(shown):
    swapped = SRGB.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    assert shown(drawn(icc_profile=swapped)).getpixel((8, 8)) == near(BLUE)


@pytest.mark.parametrize("profile", [b"no profile", grey_press()], ids=["broken", "for inks"])
def test_a_profile_that_does_not_fit_is_ignored(shown, profile):
    assert shown(drawn(icc_profile=profile)).getpixel((8, 8)) == near(RED)


def test_a_scan_a_little_brighter_than_white_is_not_black(shown):
    assert sides(shown(saved(halves("F", 0.2, 1.02), "TIFF"))) == opaque((51,) * 3, WHITE)


@pytest.mark.parametrize(("mode", "white"), [("L", 255), ("I;16", 65535)])
def test_a_grey_scan_that_lies_on_its_side_is_upright(shown, mode, white):
    scan = shown(saved(halves(mode, 0, white), "TIFF", tiffinfo={ExifTags.Base.Orientation: 6}))
    assert scan.size == (32, 64)
    assert [scan.getpixel((16, y)) for y in (8, 56)] == [near(BLACK), near(WHITE)]


@pytest.mark.parametrize(("kind", "exif"), [("WEBP", b"no EXIF at all"), ("PNG", b"MM\0*")])
def test_broken_exif_is_ignored(shown, kind, exif):
    assert shown(drawn(kind=kind, exif=exif)).getpixel((8, 8)) == near(RED)


def test_a_heic_photo_is_upright(shown):
    photo = shown(HEIC)
    assert photo.size == (64, 128)
    assert [photo.getpixel((32, y)) for y in (8, 120)] == [near(RED), near(BLUE)]


def test_a_png_may_have_much_metadata(shown):
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text("drawing", "wall " * 14_000_000, zip=True)
    assert shown(drawn(pnginfo=metadata)).getpixel((8, 8)) == near(RED)


def test_a_pdf_in_a_pictures_metadata_is_not_taken_for_the_picture(shown):
    assert shown(drawn(kind="JPEG", comment=pdf([[]]))).getpixel((8, 8)) == near(RED)


def test_a_pdfs_filled_field_is_drawn(shown):
    darkest, _lightest = shown(pdf([[]], typed="Hedda")).convert("L").getextrema()
    assert darkest < 60


@pytest.mark.parametrize("before", [b"\n", b"X-Header: of a mail\r\n" * 200], ids=["few", "many"])
def test_a_pdf_may_have_bytes_before_its_header(shown, before):
    assert shown(before + drawn(kind="PDF")).getpixel((100, 100)) == near(RED)
