"""Sending and fetching files as a browser does."""

import json
from io import BytesIO
from zipfile import ZIP_STORED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.journal.models import Entry
from campaigns.journal.trail import locate
from campaigns.models import Campaign, Member
from scarbook.archive import layout
from scarbook.archive.exporting import Export
from tests.routes import IN_CAMPAIGN
from tests.seats import Seat

UNWORDED = "cannot be shown"


class Document(dict):
    """An export's JSON, with the other members of its ZIP."""

    def __init__(self, data):
        self.files = members(data) if data.startswith(b"PK") else {}
        super().__init__(json.loads(self.files.pop("scarbook.json", data)))


def members(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, compression=ZIP_STORED):
    with ZipFile(stream := BytesIO(), "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def readable(response):
    """Its body as text, with a ZIP unpacked, so that a search finds what is inside."""
    data = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        data = b"\n".join(members(data).values())
    return data.decode(errors="replace")


def as_file(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    if getattr(content, "files", None):
        return SimpleUploadedFile("export.zip", zipped({"scarbook.json": data, **content.files}))
    return SimpleUploadedFile("export.json", data)


def exported(seat, character=None):
    response = seat.get("export-character", character) if character else seat.get("export-campaign")
    assert response.status_code == 200
    return Document(response.getvalue())


def written(member):
    """The campaign's export, but not through the view, which allows only so many."""
    Export(member).write(file := BytesIO())
    return file.getvalue()


def send_campaign(seat, content, key="", **more):
    headers = {"HX-Request": "true", "Idempotency-Key": key}
    data = {"file": as_file(content), **more}
    return seat.client.post(reverse("import-campaign"), data, headers=headers)


def imported(seat, content):
    """The importer's seat in the new campaign."""
    response = send_campaign(seat, content, confirm="yes")
    assert "HX-Redirect" in response, response.text
    return Seat(Member.objects.latest("pk"))


def without_the_move(document):
    """A second export, less what importing changes: the players, and one more entry."""
    for character in document["rows"].get("sheets.character", ()):
        del character["player"]
    entries = document["rows"]["journal.entry"]
    if entries[-1]["kind"] == "campaign_imported":
        entries.pop()
        document["campaign"]["at"] -= 1
    return document


def stored(campaign):
    """The database's own account, so that a loss in both exports would still show."""

    def named(key):
        model, pk = locate(key)
        rows = model.objects.filter(**{"pk" if model is Campaign else "campaign": campaign.pk})
        pks = [] if model is Member else list(rows.order_by("pk").values_list("pk", flat=True))
        return key.split(":")[0], pks.index(pk) if pk in pks else None

    def described(row):
        skipped = {"id", "campaign", "owner", "former_player", "by", "trail", "request_key"}
        for field in row._meta.fields:
            value = getattr(row, field.attname)
            if field.name in skipped:
                continue
            if field.is_relation and value:
                value = named(f"{layout.label(field.related_model)}:{value}")
            if field.name == "links":
                value = {name: named(key) for name, key in value.items()}
            yield field.name, list(map(named, value)) if field.name == "touched" else value

    return [
        (model, dict(described(row)))
        for model in layout.campaign_models()
        for row in model.objects.filter(campaign=campaign).order_by("pk")
        if getattr(row, "kind", "") != "campaign_imported"
    ]


def every_page(seat, most=40):
    """Each route that reads, for its first rows. The test client raises on a server error."""
    entries = Entry.objects.filter(campaign=seat.campaign)
    numbers = {entry.kind: entry.number for entry in entries.order_by("number")}
    for name, view, parameters in IN_CAMPAIGN:
        if view.posted or not set(parameters) <= {"campaign", "pk", "number"}:
            continue
        rows = view.model.visible_to(seat.member)[:most] if view.model else []
        if "number" not in parameters:
            choices = [[row] for row in rows] if view.model else [[]]
        elif view.model:
            rolls = entries.filter(kind="roll")[:most]
            choices = [[pk, e.number] for e in rolls for pk in e.touched_pks(view.model) if pk > 0]
        else:
            choices = [[number] for number in numbers.values()]
        for arguments in choices:
            response = seat.get(name, *arguments)
            if not response.get("Content-Type", "").startswith("image/"):
                yield name, readable(response)
