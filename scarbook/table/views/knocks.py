"""Answering knocks, and shutting out a device that was let in."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access import TableRequest
from campaigns.accounts.access import Policy, Request, known_device, posted_only
from campaigns.journal.door import moves
from campaigns.journal.moves import Move, moving
from campaigns.models import Knock
from scarbook.table import seats
from scarbook.table.moves import knocks


def named(request: TableRequest) -> list[Knock]:
    """Find the knocks that the GM saw. Those that have been answered since are passed over."""
    wanted = set(request.POST.get("knocks", "").split())
    return [each for each in Knock.waiting(request.campaign).reverse() if str(each.pk) in wanted]


@moves(Policy.GM)
def let_in(request: TableRequest, move: Move) -> None:
    chosen = named(request)
    if "all" in request.POST:
        chosen = [each for each in chosen if not each.needs_own_tap]
    knocks.let_in(move, chosen)


@moves(Policy.GM)
def turn_away(request: TableRequest, move: Move) -> None:
    knocks.turn_away(move, named(request))


@known_device
@posted_only
def shut_out(request: Request) -> HttpResponse:
    for knock, _device in seats.other_devices(request):
        if knock.seat and str(knock.pk) == request.POST.get("knock"):
            with moving(knock.seat) as move:
                for standing in Knock.objects.filter(pk=knock.pk):
                    knocks.shut_out(move, standing)
    messages.success(request, _("That device is shut out."))
    return redirect("account")
