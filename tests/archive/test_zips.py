"""Exports with pictures."""

import json
import random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED

import pytest

from campaigns.models import Campaign
from scarbook.pictures import pieces
from scarbook.pictures.models import Image, Portrait
from tests.archive.files import as_file, exported, imported, members, send_campaign, zipped
from tests.archive.test_bad_files import inspect
from tests.factories import CharacterFactory, MemberFactory
from tests.pictures.files import drawn, flipped, noise, stored_image, upload
from tests.seats import Seat, text

MB = 2**20


@pytest.fixture
def export(gm, hedda, nettle):
    """The ZIP of a campaign with two portraits."""
    for character, colour in ((hedda, "red"), (nettle, "blue")):
        image = stored_image(gm.campaign, drawn(colour=colour, kind="WEBP"))
        Portrait.objects.create(campaign=gm.campaign, character=character, image=image)
    return gm.get("export-campaign").getvalue()


def portraits(seat):
    found = Portrait.present(seat.campaign)
    return {each.character.name: pieces.read(each.image_id, "small") for each in found}


def refusal(seat, data):
    messages = {
        send_campaign(seat, data, **step).json()["message"] for step in ({}, {"confirm": 1})
    }
    assert Campaign.objects.count() == 1
    (message,) = messages
    return message


def test_an_export_with_pictures_is_a_zip_by_name_and_kind(gm, export):
    response = gm.get("export-campaign")
    assert response["Content-Disposition"].endswith('.zip"')
    assert response["Content-Type"] == "application/zip"
    assert int(response["Content-Length"]) == len(response.getvalue())


def test_inspect_reads_a_zip(tmp_path, export):
    (found,) = json.loads(inspect(tmp_path, export).stdout)
    assert ([each["name"] for each in found["characters"]], found["files"]) == (
        ["Hedda", "Nettle"],
        2,
    )


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_an_export_that_was_unpacked_and_packed_again_reads_the_same(gm, export, separator):
    again = {f"keep/{name}": data for name, data in members(export).items()}
    again |= {"__MACOSX/keep/._scarbook.json": b"\0", "keep/.DS_Store": b"\0", "keep/": b""}
    again = {name.replace("/", separator): data for name, data in again.items()}
    assert portraits(imported(gm, zipped(again, ZIP_DEFLATED))) == portraits(gm)


def test_the_json_alone_imports_and_names_the_pictures_that_it_lacks(gm, export):
    alone = members(export)["scarbook.json"]
    assert "choose the ZIP that held this file: Hedda, Nettle" in text(send_campaign(gm, alone))
    assert portraits(imported(gm, alone)) == {"Hedda": b"", "Nettle": b""}


def test_a_damaged_picture_costs_that_picture_and_is_named(gm, export):
    spoilt = flipped(export, export.index(portraits(gm)["Hedda"]) + 30)
    assert "damaged or missing in the ZIP: Hedda Invite" in text(send_campaign(gm, spoilt))
    assert portraits(imported(gm, spoilt)) == portraits(gm) | {"Hedda": b""}


def test_no_flipped_byte_goes_unnoticed_or_breaks_the_reader(tmp_path, export):
    whole = inspect(tmp_path, export).stdout
    index = export.index(b"PK\x01\x02")
    chance = random.Random(1)
    for place in (*chance.sample(range(index), 30), *chance.sample(range(index, len(export)), 90)):
        result = inspect(tmp_path, flipped(export, place))
        assert isinstance(result.exception, SystemExit | None), place
        assert result.stdout == whole or result.stderr, place


def test_a_zip_that_is_no_export_is_refused_by_its_cause(gm, export):
    rows = {"scarbook.json": members(export)["scarbook.json"]}
    for cause, data in {
        "cut short": export[:-30],
        "exactly one .json file": zipped({"map.png": drawn()}),
        "backup of a whole server": zipped({"backup.json": "{}"}),
        "unusual way": zipped(rows, ZIP_BZIP2),
    }.items():
        assert cause in refusal(gm, data)


def test_json_that_unpacks_past_the_limit_is_refused(gm, settings):
    settings.LARGEST_IMPORT = 1
    bomb = zipped({"scarbook.json": b" " * (MB + 1)}, ZIP_DEFLATED)
    assert "The limit is 1 MB" in refusal(gm, bomb)


def test_a_picture_that_unpacks_past_the_limit_is_refused(gm, export):
    files = members(export)
    bomb = zipped(files | {min(files): bytes(50 * MB + 1)}, ZIP_DEFLATED)
    assert "The limit is 50 MB" in refusal(gm, bomb)


def test_a_file_counts_each_time_that_a_row_names_it(gm, export, settings):
    settings.FILE_ALLOWANCE = 1
    document = exported(gm)
    first = document["rows"]["pictures.image"][0]
    document["rows"]["pictures.image"] = [first | {"id": n} for n in range(1, 23)]
    assert "1 MB in all" in refusal(gm, document)


def test_a_zip_with_an_endless_index_is_refused(gm, settings):
    settings.FILE_ALLOWANCE = 100
    crowd = zipped({f"{number:01000}": b"" for number in range(1100)})
    assert "too many files" in refusal(gm, crowd)


@pytest.mark.parametrize("files", [[], {"small": 3}, {"huge": "files/x"}])
def test_a_mistake_in_a_rows_files_is_placed(gm, export, files):
    document = exported(gm)
    document["rows"]["pictures.image"][0]["files"] = files
    assert "pictures.image" in refusal(gm, document)


def test_a_person_has_two_downloads_at_once(gm, export, settings):
    settings.RATE_LIMITS = 1
    waiting = [gm.get("export-campaign") for _ in range(3)]
    assert [each.status_code for each in waiting] == [200, 200, 429]
    assert all(each.getvalue() for each in waiting)
    assert gm.get("export-campaign").getvalue().startswith(b"PK")


def test_a_portrait_of_over_1_mb_travels_with_its_character(pia, hedda):
    image = upload(pia, "upload-portrait", hedda, noise(1600))
    file, there = pia.get("export-character", hedda).content, Seat(MemberFactory())
    assert len(file) > MB
    assert "Portrait" in text(there.post("preview-upload", file=as_file(file)))
    there.do("import-upload", file=as_file(file))
    copy = there.member.characters.get().portraits.get().image
    for size in ("screen", "small"):
        assert there.get("image", copy, size=size).content == pieces.read(image.pk, size)


def test_a_copy_of_a_character_shares_its_portrait(pia, hedda):
    upload(pia, "upload-portrait", hedda, drawn())
    pia.do("import-upload", file=as_file(exported(pia, hedda)))
    assert (Portrait.objects.count(), Image.objects.count()) == (2, 1)


def test_a_characters_file_holds_no_other_picture(pia, hedda, export):
    assert list(exported(pia, hedda).files.values()) == [portraits(pia)["Hedda"]]


def test_a_portrait_that_is_no_webp_is_refused(pia, hedda, export):
    document = exported(pia, hedda)
    document.files = dict.fromkeys(document.files, b"<script></script>")
    assert "pictures.image #1" in pia.refusal("import-upload", file=as_file(document))


def test_a_refused_character_leaves_no_portrait(pia, hedda, export):
    there = Seat(MemberFactory())
    CharacterFactory.create_batch(200, owner=there.member)
    assert "200 at most" in there.refusal("import-upload", file=as_file(exported(pia, hedda)))
    assert not Image.present(there.campaign).exists()
