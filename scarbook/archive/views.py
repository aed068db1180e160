"""Downloads and uploads. The browser sends a file twice, to preview and then to import it,
so the server keeps nothing in between."""

from contextlib import ExitStack, nullcontext
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any, cast

from django.core.exceptions import PermissionDenied
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.access import TableRequest, shows
from campaigns.accounts import rates
from campaigns.accounts.access import Policy, SignedInRequest, signed_in, takes_file
from campaigns.common.files import MB, as_download
from campaigns.forms import uploaded_file
from campaigns.journal.door import go_to, moves
from campaigns.journal.models import Entry, GameSession
from campaigns.journal.moves import Move
from campaigns.limits import check_may_create
from campaigns.live.pages import live_page
from campaigns.refusals import Refusal
from foes.models import Foe
from scarbook.archive import importing, parsing, reading
from scarbook.archive.exporting import Export
from scarbook.archive.parsing import BadFile
from scarbook.archive.reading import Parcel
from scarbook.pictures import storage
from scarbook.pictures.models import Image
from scarbook.play.models import Condition
from sheets.entries.growth import ClassLevel
from sheets.models import Character, HouseClass, Item, Protection, Spell, Trauma, Wound

ZIPS_FOR_A_PERSON = rates.Places(2)
"""Each lies in the temporary folder until it has been downloaded."""


class HeldFile(FileResponse):
    """A download that lets go of what it `holds` once it has been sent."""

    holds: ExitStack

    def close(self) -> None:
        with self.holds:
            super().close()


def as_export(export: Export, name: str) -> dict[str, str]:
    stem = slugify(name, allow_unicode=True)[:60] or "scarbook"
    kind = "zip" if export.is_zip else "json"
    return as_download(f"{stem}-{timezone.localdate()}.{kind}", f"application/{kind}")


@shows(Policy.MEMBER)
def export_campaign(request: TableRequest) -> StreamingHttpResponse:
    export = Export(request.member)
    headers = as_export(export, request.campaign.name)
    if not export.is_zip:
        parts = rates.long_download(export.as_json(), request.member.person_id)
        return StreamingHttpResponse(parts, headers=headers)
    with ExitStack() as held:
        held.enter_context(ZIPS_FOR_A_PERSON.taken(request.member.person_id))
        file = held.enter_context(TemporaryFile())
        with rates.long_work(rates.DOWNLOADS, request.member.person_id):
            export.write(file)
        file.seek(0)
        response = HeldFile(file)
        for name, value in headers.items():  # FileResponse would name the temporary file
            response[name] = value
        response.holds = held.pop_all()
    return response


@shows(Policy.MEMBER, Character)
def export_character(request: TableRequest, character: Character) -> HttpResponse:
    rates.DOWNLOADS.spend(request.member.person_id)
    export, file = Export(request.member, character), BytesIO()
    export.write(file)
    return HttpResponse(file.getvalue(), headers=as_export(export, character.name))


def uploaded(request: HttpRequest, limit: int, largest_json: int | None = None) -> Parcel:
    return reading.read(cast(IO[bytes], uploaded_file(request, limit).file), largest_json)


@shows(Policy.MEMBER)
def upload(request: TableRequest) -> HttpResponse:
    context = {"limit": reading.LARGEST_SHEET_FILE // MB}
    return live_page(request, "archive/upload.html", context)


def uploaded_sheet(request: TableRequest) -> Parcel:
    rates.UPLOADS.spend(request.member.person_id)
    parcel = uploaded(request, reading.LARGEST_SHEET_FILE, parsing.LARGEST_SHEET)
    if parcel.holds == "campaign":
        raise BadFile(_("The file holds a whole campaign. Import it from “Your campaigns”."))
    if parcel.holds == "foe" and not request.member.is_gm:
        raise Refusal(_("The file holds a monster, which only a GM can import."), "file", 403)
    return parcel


def described(parcel: Parcel) -> list[dict[str, Any]]:
    names = parcel.class_names
    return [
        {
            "row": character,
            "player": parcel.players.get(number),
            "callings": [
                ClassLevel(names.get(each["class"], each["class"]), each["level"])
                for each in character.classes
            ],
        }
        for number, character in zip(parcel.tables[Character], parcel.rows(Character), strict=True)
        if parcel.holds == "character" or not character.deleted
    ]


@takes_file(lambda: reading.LARGEST_SHEET_FILE)
@shows(Policy.MEMBER, previews=True)
def preview(request: TableRequest) -> HttpResponse:
    parcel = uploaded_sheet(request)
    context: dict[str, Any] = {"remarks": parcel.remarks}
    if parcel.holds == "foe":
        return render(request, "archive/foe.html", context | {"foes": parcel.rows(Foe)})
    known = set(HouseClass.visible_to(request.member).values_list("code", flat=True))
    lists: dict[str, Any] = {
        _("Items"): Item,
        _("Armour and protections"): Protection,
        _("Spells"): Spell,
        _("Wounds"): Wound,
        _("Traumas"): Trauma,
        _("Conditions"): Condition,
    }
    context |= {
        "character": described(parcel)[0],
        "has_portrait": any(parcel.files.values()),
        "terms": parcel.terms,
        "employer": parcel.terms and parcel.terms.employer_for(request.member),
        "house_classes": [(each.name, each.code in known) for each in parcel.rows(HouseClass)],
        "lists": {
            title: [(row.words or "…") if model is Trauma else row for row in parcel.rows(model)]
            for title, model in lists.items()
        },
    }
    return render(request, "archive/character.html", context)


def open_what_came(request: TableRequest, entry: Entry) -> HttpResponse:
    if character := entry.subject_pk(Character):
        return go_to(request, "sheet", entry.campaign_id, character)
    return go_to(request, "bestiary", entry.campaign_id)


@moves(Policy.MEMBER, answer=open_what_came)
def arrive(
    request: TableRequest, move: Move, parcel: Parcel, portrait: Image | None
) -> Character | None:
    if parcel.holds == "character":
        return importing.add_character(move, parcel, portrait)
    if not move.member.is_gm:
        raise PermissionDenied
    importing.add_foe(move, parcel)
    return None


@takes_file(lambda: reading.LARGEST_SHEET_FILE)
@shows(Policy.MEMBER, previews=True)
def import_sheet(request: TableRequest) -> HttpResponseBase:
    """The file is read before the door, which takes the lock."""
    parcel = uploaded_sheet(request)
    picture = importing.portrait_in(parcel)
    with storage.storing(request.campaign, picture) if picture else nullcontext() as portrait:
        return arrive(request, campaign=request.campaign.pk, parcel=parcel, portrait=portrait)


@takes_file(reading.largest_campaign_file, creates_campaign=True)
@signed_in
def import_campaign(request: SignedInRequest) -> HttpResponse:
    try:
        check_may_create(request.user)
        if request.method != "POST":
            context = {"limit": reading.largest_campaign_file() // MB}
            return render(request, "archive/upload_campaign.html", context)
        with rates.long_work(rates.UPLOADS, request.user.pk):
            return confirmed(request) if "confirm" in request.POST else campaign_preview(request)
    except Refusal as refusal:
        return refusal.answer(request)


def uploaded_campaign(request: SignedInRequest) -> Parcel:
    parcel = uploaded(request, reading.largest_campaign_file())
    if parcel.holds != "campaign":
        message = _("The file holds no campaign. Import it from a campaign’s “New character” page.")
        raise BadFile(message)
    return parcel


def campaign_preview(request: SignedInRequest) -> HttpResponse:
    parcel = uploaded_campaign(request)
    context = {
        "name": parcel.campaign["name"],
        "characters": described(parcel),
        "sessions": len(parcel.tables[GameSession]),
        "entries": len(parcel.tables[Entry]),
        "foes": len(parcel.tables[Foe]),
        "pictures": sum(map(bool, parcel.files.values())),
        "remarks": parcel.remarks,
    }
    return render(request, "archive/campaign.html", context)


def confirmed(request: SignedInRequest) -> HttpResponse:
    """A request that is sent again finds the campaign that it made the first time."""
    sent = slugify(request.headers.get("Idempotency-Key", ""))[:40]
    key = f"import:{sent}" if sent else None
    if not (campaign := importing.imported_before(request.user, key)):
        campaign = importing.add_campaign(request.user, uploaded_campaign(request), key)
    return go_to(request, "table", campaign.pk)
