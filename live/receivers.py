"""What wakes the open pages."""

from typing import Any

from django.dispatch import receiver

from accounts.devices import signed_out
from accounts.models import Person
from journal.moves import Move, moved
from live.hub import News
from live.relay import publish


@receiver(moved)
def tell_the_table(move: Move, **_: Any) -> None:
    secret = not move.touched.for_players
    publish(move.campaign.pk, News(move.number, recheck=move.unseats, secret=secret))


@receiver(signed_out)
def close_their_sockets(person: Person, **_: Any) -> None:
    for campaign_pk in person.memberships.filter(removed=False).values_list("campaign", flat=True):
        publish(campaign_pk, News(recheck=True))
