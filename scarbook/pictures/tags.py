from django import template
from django.db.models import Q, QuerySet
from django.urls import reverse

from campaigns.journal.models import Entry
from campaigns.models import Member
from scarbook.adventures.models import Room
from scarbook.notes.models import Note
from scarbook.pictures.models import Handout, NotePicture, Picture, Portrait, RoomPicture

register = template.Library()


@register.filter
def sized(picture: Picture | Portrait, size: str) -> str:
    return reverse("image", args=[picture.campaign_id, picture.image_id], query={"size": size})


@register.filter
def handouts(entry: Entry, reader: Member) -> QuerySet[Handout]:
    return Handout.visible_to(reader).filter(origin=entry.number).select_related("image")


@register.filter
def pictures_on(note: Note, reader: Member) -> QuerySet[NotePicture]:
    return NotePicture.visible_to(reader).filter(note=note).select_related("image")


@register.filter
def pictures_beside(room: Room, reader: Member) -> QuerySet[RoomPicture]:
    beside = Q(room=room) | Q(is_map=True, room__adventure=room.adventure_id)
    return RoomPicture.visible_to(reader).filter(beside).select_related("image")
