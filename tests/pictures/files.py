from io import BytesIO
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image as Pillow

from journal.moves import moving
from pictures import moves, storage
from pictures.models import Image, NotePicture, RoomPicture

HEIC = (Path(__file__).parent / "turned.heic").read_bytes()
"""Red above blue, 64 by 128, and stored on its side as a phone does."""


def saved(picture, kind="PNG", **options):
    picture.save(stream := BytesIO(), kind, **options)
    return stream.getvalue()


def drawn(size=(40, 20), colour="red", kind="PNG", mode="RGB", **options):
    return saved(Pillow.new(mode, size, colour), kind, **options)


def as_upload(data, name="Old map.png"):
    return SimpleUploadedFile(name, data)


def upload(seat, route, row, data, title="", **more):
    seat.do(route, row, file=as_upload(data), **more)
    if title:
        seat.edit(row.pictures.last(), "title", title)
    return Image.objects.latest("pk")


def fetched(seat, image, size="full"):
    return Pillow.open(BytesIO(seat.get("image", image, size=size).content))


def hang_pictures(gm, character, note, room, title):
    """One of each kind, without the process that would encode it."""
    image = storage.store(gm.campaign, {"small": drawn(kind="WEBP")}, 40, 20)
    with moving(gm.member) as move:
        moves.portray(move, character, image)
        moves.add(move, NotePicture, image, title=title, note=note)
        moves.add(move, RoomPicture, image, title=title, room=room)
    gm.do("show-roompicture", room.pictures.get())
