"""Telling someone why a campaign of theirs no longer opens. A stranger is told nothing."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.accounts.devices import device_of
from campaigns.common.bidi import isolated
from campaigns.models import Campaign, Member
from campaigns.refusals import Refusal
from scarbook.table import seats


@dataclass(frozen=True)
class Parting:
    seat: Member
    is_shut_out: bool = False
    """The seat stands, but a GM has taken it from this device."""

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def can_restore(self) -> bool:
        return bool(self.campaign.deleted and self.seat.is_gm and not self.is_shut_out)

    @property
    def message(self) -> str:
        if self.is_shut_out:
            sentence = _("This device was shut out of %(name)s.")
        elif self.seat.removed:
            sentence = _("A GM removed you from %(name)s.")
        else:
            sentence = _("A GM deleted the campaign %(name)s.")
        return sentence % {"name": isolated(self.campaign.name)}

    @property
    def way_back(self) -> str:
        if self.is_shut_out:
            return _("To come back, sign in again, or open the invite and tap your seat.")
        if self.seat.removed:
            return _("To come back, open the invite and knock.")
        return ""

    def answer(self, request: HttpRequest) -> HttpResponse:
        if "HX-Request" in request.headers:
            return Refusal(self.message, status=404).answer(request)
        return render(request, "table/parted.html", {"parting": self}, status=404)


def of(request: HttpRequest) -> dict[int, Parting]:
    """Find the campaigns that this device has lost its seat in, by their ids."""
    known = list(Member.known_to(device_of(request)).select_related("campaign"))
    found = {each.campaign_id: Parting(each) for each in known if each.removed}
    found |= {
        each.campaign_id: Parting(each, is_shut_out=True)
        for each in seats.lost(request)
        if not each.campaign.deleted
    }
    for seat in sorted((each for each in known if not each.removed), key=lambda each: each.is_gm):
        if seat.campaign.deleted:
            found[seat.campaign_id] = Parting(seat)
        else:
            found.pop(seat.campaign_id, None)  # it has come back, in another seat
    return found
