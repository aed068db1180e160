"""What takes up a campaign's room for pictures, and what gives it back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scarbook.pictures import pieces, storage
from scarbook.pictures.models import Handout, Image, NotePicture, Piece
from scarbook.pictures.moves import MOST_ON_A_PAGE
from tests.archive.files import exported, imported
from tests.pictures.files import as_upload, drawn, fetched, noise, stored_image, upload

GONE = "This picture is no longer here."


def clear_after(*days):
    for each in days:
        storage.clear_unused(timezone.now() + timedelta(days=each))


def fill_page(note):
    place = {"campaign": note.campaign, "note": note, "image": stored_image(note.campaign)}
    NotePicture.objects.bulk_create(NotePicture(**place) for _ in range(MOST_ON_A_PAGE))


@pytest.fixture
def shown(gm, note):
    image = upload(gm, "upload-notepicture", note, drawn(), "The gate")
    gm.do("show-notepicture", note.pictures.get())
    return image


def test_a_campaign_holds_500_mb(gm, note):
    filler = {"campaign": gm.campaign, "image": stored_image(gm.campaign), "size": "full"}
    count = 500 * 2**20 // pieces.BYTES_IN_ONE - 2
    Piece.objects.bulk_create(Piece(number=number, **filler) for number in range(count))
    upload(gm, "upload-notepicture", note, drawn(colour="green"))
    assert "500 MB" in gm.refusal("upload-notepicture", note, file=as_upload(drawn(colour="blue")))


def test_a_full_allowance_imports(gm, note, settings):
    settings.FILE_ALLOWANCE = settings.LARGEST_IMPORT = 1
    for seed in range(30):
        answer = gm.post("upload-notepicture", note, file=as_upload(noise(420, seed)))
        if answer.status_code == 422:
            break
    assert "holds 1 MB" in answer.json()["message"]
    there = imported(gm, exported(gm))
    assert pieces.room_taken(there.campaign.pk) == pieces.room_taken(gm.campaign.pk) > 800_000


def test_a_refused_picture_takes_no_room(gm, note):
    fill_page(note)
    assert "20 at most" in gm.refusal("upload-notepicture", note, file=as_upload(noise(300)))
    assert (Image.objects.count(), Piece.objects.count()) == (1, 1)


def test_a_refused_upload_does_not_prolong_a_removed_picture(gm, note):
    image = upload(gm, "upload-notepicture", note, drawn())
    gm.do("remove-notepicture", note.pictures.get())
    fill_page(note)
    clear_after(-29)
    gm.refusal("upload-notepicture", note, file=as_upload(drawn()))
    assert image.pieces.exists()
    clear_after(2)
    assert not Image.objects.filter(pk=image.pk).exists()


def test_a_shown_picture_stays_while_it_is_on_its_page(pia, shown):
    clear_after(0, 400)
    assert fetched(pia, shown).size == (40, 20)


def test_a_shown_picture_is_freed_a_month_after_its_removal(gm, pia, note, shown):
    gm.do("remove-notepicture", note.pictures.get())
    clear_after(0, 29)
    assert fetched(pia, shown).size == (40, 20)
    clear_after(31)
    assert pieces.room_taken(gm.campaign.pk) == 0


def test_the_log_keeps_a_freed_pictures_title_and_says_that_it_is_gone(gm, pia, note, shown):
    gm.do("remove-note", note)
    clear_after(0, 31)
    assert 'alt="The gate"' in pia.get("card", Handout.objects.get().origin).text
    notice = pia.get("image", shown)
    assert (notice.status_code, notice["Content-Type"]) == (404, "image/svg+xml")
    assert GONE in notice.text


def test_a_campaign_with_a_freed_picture_still_moves(gm, note, shown):
    gm.do("remove-note", note)
    clear_after(0, 31)
    assert Handout.present(imported(gm, exported(gm)).campaign).get().title == "The gate"


def test_a_removed_picture_is_not_exported(gm, note):
    upload(gm, "upload-notepicture", note, drawn())
    gm.do("remove-notepicture", note.pictures.get())
    assert gm.get("export-campaign")["Content-Type"] == "application/json"


@pytest.mark.parametrize("damage", ["missing", "garbled"])
def test_uploading_a_lost_picture_again_mends_it_everywhere(gm, pia, note, shown, damage):
    shown.pieces.update(data="é") if damage == "garbled" else shown.pieces.all().delete()
    assert GONE in pia.get("image", shown).text
    upload(gm, "upload-notepicture", note, drawn())
    assert fetched(pia, shown).size == (40, 20)
    assert note.pictures.get().title == "The gate"


def test_a_lost_size_is_made_up_for_by_another(gm, note):
    image = upload(gm, "upload-notepicture", note, drawn((600, 300)))
    image.pieces.filter(size="small").delete()
    assert fetched(gm, image, "small").size == (600, 300)
