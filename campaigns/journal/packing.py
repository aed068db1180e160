"""Pickles rows without their campaign, so that unpacked ones belong to the campaign at hand."""

import pickle
from contextvars import ContextVar
from io import BytesIO
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Campaign

unpacking_for: ContextVar[Campaign] = ContextVar("unpacking_for")


def campaign_at_hand(pk: int) -> Campaign:
    campaign = unpacking_for.get()
    assert campaign.pk == pk, "Another campaign's rows follow other stamps."
    return campaign


class Packer(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, QuerySet):
            raise TypeError("A queryset cannot be kept, nor a prefetched relation. Make it a list.")
        return (campaign_at_hand, (obj.pk,)) if isinstance(obj, Campaign) else NotImplemented


def pack(value: object) -> bytes:
    Packer(file := BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return file.getvalue()


def unpack(packed: bytes, campaign: Campaign) -> Any:
    token = unpacking_for.set(campaign)
    try:
        return pickle.loads(packed)
    finally:
        unpacking_for.reset(token)
