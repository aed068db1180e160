import json
import time

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from scarbook.adventures.models import Adventure
from scarbook.adventures.reading import process
from scarbook.adventures.reading.found import Cause
from scarbook.cli import main
from scarbook.serving.bodies import largest
from tests.adventures.files import TITLE, locked_pdf, two_column_pdf
from tests.factories import MemberFactory
from tests.fights import fields_of
from tests.seats import Seat


def outcome(seat, answer):
    """Asks as the page does, until it is told to ask no more."""
    while 'hx-trigger="every' in answer.text:
        time.sleep(0.1)
        answer = seat.get("adventure-progress", **fields_of(answer))
    return answer


def upload(seat, data):
    return outcome(seat, seat.post("upload-adventure", file=SimpleUploadedFile("mill.pdf", data)))


def test_keeping_an_adventure_leads_to_its_room(gm):
    kept = gm.post("keep-adventure", **fields_of(upload(gm, two_column_pdf())))
    assert gm.client.get(kept["HX-Redirect"]).url == gm.url("party") + "#room"


def test_a_pdf_is_previewed_and_then_kept(gm):
    preview = upload(gm, two_column_pdf())
    assert "Rooms: 4. Tables: 1." in preview.text
    assert f"Left out as running headers: {TITLE} - an adventure" in preview.text
    assert not Adventure.objects.exists()

    other = Seat(MemberFactory(is_gm=True))
    assert "out of date" in other.post("keep-adventure", **fields_of(preview)).text

    gm.do("keep-adventure", **fields_of(preview))
    adventure = Adventure.objects.get()
    assert adventure.title == TITLE
    assert [room.number for room in adventure.rooms.exclude(number="")] == ["1", "2", "3", "4"]
    assert adventure.tables.get().die == "1d4"


def test_pasted_italian_is_read_and_stays_text(gm):
    text = "Stanza 1: Atrio\nCi sono tre orchi e 5 < 6 <i>gatti.\n\nStanza 2: Pozzo\nVuoto."
    preview = outcome(gm, gm.post("paste-adventure", pasted=text)).text
    assert "3 × orchi" in preview
    assert "5 &lt; 6 &lt;i&gt;gatti" in preview


def test_the_page_names_the_cause(gm):
    assert "locked with a password" in upload(gm, locked_pdf()).text
    assert "no text" in gm.post("paste-adventure", pasted=" ").text
    assert "Choose a file" in gm.post("upload-adventure").text
    assert "out of date" in gm.get("adventure-progress", reading="../..").text


def test_only_the_upload_takes_a_large_body():
    assert largest("/c/1/adventures/read/file/") == 51 * 1024**2
    assert largest("/c/1/adventures/read/text/") == largest("/nowhere/") == 1024**2


def test_a_reading_that_takes_too_long_is_stopped(tmp_path):
    (tmp_path / "file").write_bytes(two_column_pdf())
    process.run(tmp_path, ["en"], [], patience=0.001)
    assert process.state(tmp_path) == process.Failed(Cause.TOO_HARD)


@pytest.mark.parametrize("is_sound", [True, False])
def test_inspect(tmp_path, is_sound):
    file = tmp_path / "mill.pdf"
    file.write_bytes(two_column_pdf() if is_sound else b"%PDF-1.4 and no more")
    result = CliRunner().invoke(main, ["inspect", "--adventure", str(file)])
    if not is_sound:
        assert (result.exit_code, "damaged" in result.stderr) == (1, True)
        return
    (book,) = json.loads(result.stdout)
    assert book["rooms"][0]["foes"] == [
        {"name": "Goblins", "count": 3, "hit_dice": 1, "source": "room"}
    ]
    offers = [book["rooms"][0][key] for key in ("coins", "things", "treasure_types", "dangers")]
    assert offers == [{"gp": 120}, [], [], [{"save": "poison", "does": "hurts"}]]
    assert book["tables"][0]["rows"][0] == {"low": 1, "high": 2, "text": "1d4 giant rats"}
