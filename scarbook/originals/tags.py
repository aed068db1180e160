from django import template
from django.db.models import QuerySet

from campaigns.models import Member
from scarbook.adventures.models import Adventure, Room
from scarbook.pictures.models import Original

register = template.Library()


@register.filter
def originals(
    adventures: QuerySet[Adventure], reader: Member
) -> list[tuple[Adventure, int | None]]:
    """Pair each adventure with the id of its PDF, if it has one."""
    kept = dict(Original.visible_to(reader).values_list("adventure", "pk"))
    return [(each, kept.get(each.pk)) for each in adventures]


@register.filter
def original_of(room: Room, reader: Member) -> int | None:
    """Give the id of the PDF that the room's adventure has kept, if any."""
    kept = Original.visible_to(reader).filter(adventure=room.adventure_id)
    return kept.values_list("pk", flat=True).first()
