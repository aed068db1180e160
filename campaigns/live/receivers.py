"""What wakes the open pages."""

from typing import Any

from django.dispatch import receiver

from campaigns.accounts.devices import signed_out
from campaigns.accounts.models import Device
from campaigns.journal.moves import Move, moved
from campaigns.live.hub import News
from campaigns.live.relay import publish
from campaigns.models import Member


@receiver(moved)
def tell_the_table(move: Move, **_: Any) -> None:
    secret = not move.touched.for_players
    publish(move.campaign.pk, News(move.number, recheck=move.unseats, secret=secret))


@receiver(signed_out)
def close_their_sockets(devices: list[Device], **_: Any) -> None:
    seats = (seat for device in devices for seat in Member.open_to(device))
    for campaign_pk in {seat.campaign_id for seat in seats}:
        publish(campaign_pk, News(recheck=True))
