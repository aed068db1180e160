"""One call fetches a row and checks the person, so an unchecked row is never in hand."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponseBase
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.access import Policy, Request, View, declare
from campaigns.accounts.devices import device_of
from campaigns.accounts.models import Person
from campaigns.models import Campaign, CampaignRow, Member, Row
from campaigns.refusals import Refusal

R = TypeVar("R", bound=Row)


class TableRequest(Request):
    """Ask `member` who this is: a device that was let in has a seat, and may have no `user`."""

    member: Member
    campaign: Campaign


def fetch(member: Member, model: type[R], pk: int, policy: Policy = Policy.MEMBER) -> R:
    return checked_row(model.find(member, pk), member, policy)


def checked_row(row: R | None, member: Member, policy: Policy) -> R:
    if row is None:
        raise Http404
    if isinstance(row, CampaignRow):
        row.campaign = member.campaign
    if policy is Policy.KEEPER and not row.is_kept_by(member):
        raise PermissionDenied
    return row


def admit(request: TableRequest, campaign_pk: int, policy: Policy) -> None:
    """Seat the person at the table. To an outsider, the campaign does not exist."""
    device = device_of(request)
    member = Member.seat_of(device, campaign_pk) if device.is_known else None
    if member is None:
        raise Http404
    if isinstance(request.user, Person) and member.person_id == request.user.pk:
        member.person = request.user  # which saves a query
    request.member, request.campaign = member, member.campaign
    if policy is Policy.GM and not member.is_gm:
        raise PermissionDenied


def shows(
    policy: Policy, model: type[Row] | None = None, *, previews: bool = False, slow: bool = False
) -> Callable[[View], View]:
    """Declare a view that only reads. It gets the request, then its row if it has one.

    One that `previews` is posted to, because what it reads is too large for an address.
    Like one that is `slow`, it runs in threads of its own, and keeps no other page waiting.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: TableRequest, **route: Any) -> HttpResponseBase:
            admit(request, route.pop("campaign"), policy)
            request.campaign.is_being_shown = True
            rows = [fetch(request.member, model, route.pop("pk"), policy)] if model else []
            try:
                response = view(request, *rows, **route)
            except Refusal as refusal:
                return refusal.answer(request)
            # With this, a page never lets an older answer replace a newer one.
            response["Scarbook-At"] = request.campaign.at
            response["Scarbook-Epoch"] = request.campaign.epoch
            return response

        guarded = (require_POST if previews else require_safe)(checked)
        return declare(
            guarded, policy, model=model, posted=previews, previews=previews, slow=slow or previews
        )

    return decorate
