"""How long a list may grow, and who may add a campaign."""

from typing import Any

from django.db.models import Manager, Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.refusals import Refusal

LONGEST_LIST = 200
MOST_CAMPAIGNS = 100


def check_room(
    rows: "Manager[Any] | QuerySet[Any]", adding: int = 1, most: int = LONGEST_LIST
) -> None:
    check_length(rows.count() + adding, most)


def check_length(length: int, most: int = LONGEST_LIST) -> None:
    if length > most:
        message = _("This list holds %(limit)d at most. Remove something first.")
        raise Refusal(message % {"limit": most})


def check_room_for_campaign(person: Person) -> None:
    """A deleted one counts for its GM until it is purged, since it still takes up the disk."""
    seats = person.memberships.filter(Q(is_gm=True) | Q(campaign__deleted=None), removed=False)
    if seats.count() >= MOST_CAMPAIGNS:
        message = _("You can be in %(limit)s campaigns at most, counting those deleted lately.")
        raise Refusal(message % {"limit": MOST_CAMPAIGNS})


def check_may_create(person: Person) -> None:
    if not person.may_create_campaigns:
        message = _(
            "On this server, the host chooses who may create or import campaigns. "
            "Ask them to allow %(name)s, number %(number)s."
        )
        raise Refusal(message % {"name": person.name, "number": person.pk}, status=403)
    check_room_for_campaign(person)
