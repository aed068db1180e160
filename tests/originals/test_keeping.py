import os
from datetime import timedelta
from io import BytesIO

from django.utils import timezone
from PIL import Image as Pillow

from scarbook.adventures.models import Adventure, Box
from scarbook.originals import drawings
from scarbook.pictures import storage
from scarbook.pictures.models import Image, Original, Piece
from tests.adventures.files import pdf, two_column_pdf
from tests.adventures.test_uploading import upload
from tests.archive.files import exported, imported, members
from tests.fights import fields_of
from tests.originals.files import kept


def drawing(gm, **query):
    return gm.get("page-drawing", Original.objects.get(campaign=gm.campaign), **query)


def test_a_room_leads_to_its_page(gm):
    room = kept(gm).rooms.get(number="4")
    assert "Page 2" in gm.client.get(gm.url("room", room), headers={"HX-Request": "true"}).text
    tray = gm.get("room-page", Original.objects.get(), room=room.pk).text
    assert "drawing/?page=2" in tray
    assert 'class="current"' in tray


def test_a_page_is_drawn_when_it_is_first_asked_for(gm):
    kept(gm)
    folder = drawings.folder_of(Original.objects.get())
    assert not folder.exists()
    assert Pillow.open(BytesIO(drawing(gm, page=2).content)).height == 1600
    assert Pillow.open(BytesIO(drawing(gm, page=2, size="full").content)).height == 4000
    assert {each.name for each in folder.iterdir()} == {"file", "2-screen", "2-full"}
    assert drawing(gm, page=99).status_code == 404


def test_a_player_gets_nothing_of_the_pdf(gm, pia):
    original = kept(gm).originals.get()
    asked = {"page-drawing": original, "room-page": original, "image": original.image}
    assert {pia.get(route, row).status_code for route, row in asked.items()} <= {403, 404}
    assert "pictures." not in str(exported(pia))


def test_an_export_carries_the_pdf_and_the_boxes(gm):
    kept(gm)
    data = b"".join(gm.get("export-campaign"))
    assert [each for name, each in members(data).items() if ".pdf" in name] == [two_column_pdf()]
    there = imported(gm, data)
    assert drawing(there, page=1).status_code == 200
    here, again = ([b.spot for b in Box.present(seat.campaign)] for seat in (gm, there))
    assert here == again != []


def test_a_pdf_past_the_allowance_changes_nothing_and_its_text_can_be_kept_alone(gm, settings):
    settings.FILE_ALLOWANCE = 0
    preview = fields_of(upload(gm, two_column_pdf()))
    assert "0 MB of pictures and PDFs" in gm.refusal("keep-adventure", **preview)
    assert Adventure.objects.count() == Image.objects.count() == 0
    gm.do("keep-adventure", **preview, without_file="on")
    assert not Image.objects.exists()
    assert "room-page" not in gm.get("party").text


def test_a_removed_pdf_can_be_brought_back_until_it_is_freed(gm):
    kept(gm)
    assert 'id="room-page"' in gm.get("party").text
    gm.do("remove-original", Original.objects.get())
    assert 'id="room-page"' not in gm.get("party").text
    gm.undo()
    for days in (0, 40):
        storage.clear_unused(timezone.now() + timedelta(days=days))
    assert drawing(gm).status_code == 200
    gm.do("remove-original", Original.objects.get())
    for days in (0, 40):
        storage.clear_unused(timezone.now() + timedelta(days=days))
    assert not Piece.objects.exists()


def test_a_lost_pdf_says_so(gm):
    kept(gm)
    Piece.objects.all().delete()
    assert drawing(gm).status_code == 404
    assert "lost or damaged" in gm.refusal("read-again", Original.objects.get())


def test_the_preview_shows_a_room_beside_its_page(gm):
    reading = fields_of(upload(gm, two_column_pdf()))["reading"]
    beside = gm.get("preview-leaf", reading=reading, room=4).text
    assert "quite drowned" in beside
    assert "page=2" in beside
    assert gm.get("preview-drawing", reading=reading, page=2)["Content-Type"] == "image/webp"


def test_split_and_joined_rooms_keep_their_pages(gm):
    adventure = kept(gm)
    first, _second, third, fourth = adventure.rooms.exclude(number="")
    gm.do("split-room", first, number=1)
    assert adventure.rooms.latest("pk").boxes.first().spot == first.boxes.first().spot
    spots = {each.spot for room in (third, fourth) for each in room.boxes.all()}
    gm.do("join-room", third)
    assert {each.spot for each in third.boxes.all()} == spots


def test_a_page_that_is_cropped_to_nothing_is_previewed_kept_and_exported(gm):
    kept(gm, pdf([[]], keys="/CropBox[900 900 1000 1000]"))
    there = imported(gm, b"".join(gm.get("export-campaign")))
    assert there.get("room-page", Original.objects.latest("pk")).status_code == 200


def test_a_page_that_once_failed_is_tried_again_later(gm):
    failed = drawings.unpacked(kept(gm).originals.get()).with_name("1-screen")
    failed.touch()
    assert drawing(gm).status_code == 404
    os.utime(failed, (0, 0))
    assert drawing(gm).status_code == 200
