from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.accounts.models import Person
from campaigns.journal.moves import moving
from scarbook.table.entries import Renamed


@receiver(post_save, sender=Person)
def tell_of_new_name(instance: Person, update_fields: Collection[str] | None, **_: Any) -> None:
    """A name belongs to no campaign, yet their pages show it, and only a move redraws those."""
    if "name" in (update_fields or ()):
        for member in instance.memberships.filter(removed=False).order_by("campaign"):
            with moving(member) as move:
                move.touched.everywhere()
                move.jot(Renamed(who=instance.name))
