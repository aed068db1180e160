"""One call fetches a row and checks the person, so an unchecked row is never in hand."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from accounts.access import Policy, SignedInRequest, View, declare
from campaigns.models import Campaign, CampaignRow, Member, Row
from campaigns.refusals import Refusal

R = TypeVar("R", bound=Row)


class TableRequest(SignedInRequest):
    member: Member
    campaign: Campaign


def fetch(member: Member, model: type[R], pk: int, policy: Policy = Policy.MEMBER) -> R:
    row = get_object_or_404(model.visible_to(member), pk=pk)
    if isinstance(row, CampaignRow):
        row.campaign = member.campaign
    if policy is Policy.KEEPER and not row.is_kept_by(member):
        raise PermissionDenied
    return row


def admit(request: TableRequest, campaign_pk: int, policy: Policy) -> None:
    """Seat the person at the table. To an outsider, the campaign does not exist."""
    if not request.user.is_authenticated:
        raise Http404
    seats = Member.objects.filter(
        campaign__pk=campaign_pk, person=request.user.pk, removed=False, campaign__deleted=None
    )
    member = get_object_or_404(seats.select_related("campaign"))
    member.person = request.user
    request.member, request.campaign = member, member.campaign
    if policy is Policy.GM and not member.is_gm:
        raise PermissionDenied


def shows(
    policy: Policy, model: type[Row] | None = None, *, previews: bool = False
) -> Callable[[View], View]:
    """Declare a view that only reads. It gets the request, then its row if it has one.

    One that `previews` is posted to, because what it reads is too large for an address.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: TableRequest, **route: Any) -> HttpResponseBase:
            admit(request, route.pop("campaign"), policy)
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
        return declare(guarded, policy, model=model, posted=previews, previews=previews)

    return decorate
