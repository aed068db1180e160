from django import template
from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.journal.models import Entry
from campaigns.models import Member
from scarbook.adventures.entries import TableRolled
from scarbook.adventures.models import Passage, RollTable
from scarbook.adventures.tappable import Tappable

register = template.Library()


@register.simple_tag
def tappable_row(entry: Entry, reader: Member) -> SafeString | str:
    """For a GM, while the table still has the row that was rolled."""
    facts = entry.facts_for(reader)
    assert isinstance(facts, TableRolled)
    table = RollTable.visible_to(reader).filter(pk__in=entry.touched_pks(RollTable)).first()
    if table and table.text_for(facts.total) == facts.text:
        return Tappable.of_row(table, facts.total, entry.number).html()
    return facts.text


@register.filter
def passages(entry: Entry, reader: Member) -> QuerySet[Passage]:
    """Find the passage that this entry showed, while it is on show."""
    return Passage.visible_to(reader).filter(
        pk__in=entry.touched_pks(Passage), text=entry.facts["text"]
    )
