"""The pages where a campaign's people are managed."""

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access import TableRequest, shows
from campaigns.accounts import rates
from campaigns.accounts.access import Policy
from campaigns.accounts.links import shared_link
from campaigns.forms import chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.live.pages import live_page
from campaigns.models import Member, SeatLink
from campaigns.refusals import Refusal
from scarbook.table import seats
from scarbook.table.moves import people
from scarbook.table.regions import members
from sheets.models import Character


@shows(Policy.MEMBER)
def table(request: TableRequest) -> HttpResponse:
    token = request.member.is_gm and request.campaign.screen
    context = {
        "screen_link": token and shared_link(request, reverse("screen", args=[token])),
        "members": members(request.campaign).values(),
    }
    return live_page(request, "table/people.html", context)


@shows(Policy.GM)
def invite(request: TableRequest) -> HttpResponse:
    link = shared_link(request, reverse("join", args=[request.campaign.invite]))
    context = {
        "link": link,
        "members": Member.visible_to(request.member),
        "newcomers_knock": seats.newcomers_knock(request.campaign),
    }
    return live_page(request, "table/invite.html", context)


@moves(Policy.GM)
def replace_invite(request: TableRequest, move: Move) -> None:
    as_seen(request, link=move.campaign.invite)
    people.replace_invite(move)


@moves(Policy.GM, Member)
def set_role(request: TableRequest, move: Move, member: Member) -> None:
    people.set_gm(move, member, is_gm=request.POST.get("role") == "gm")


@moves(Policy.GM, Member)
def remove_member(request: TableRequest, move: Move, member: Member) -> None:
    people.remove(move, member)


@shows(Policy.GM, Member, previews=True)
def lost_phone(request: TableRequest, member: Member) -> HttpResponse:
    """Nothing changes at the table until the link is used."""
    if member == request.member:
        raise Refusal(_("To shut out a phone of your own, open “Your account”."))
    rates.NEW_LINKS.spend(request.member.person_id)
    device = request.session.session_key
    issued = SeatLink.make(SeatLink.LASTS, seat=member, gm=request.member, device_id=device)
    context = {"member": member, "link": shared_link(request, *issued)}
    return render(request, "table/lost_phone_tray.html", context)


@shows(Policy.GM, Character)
def who_plays(request: TableRequest, character: Character) -> HttpResponse:
    played = Prefetch("characters", Character.visible_to(request.member))
    players = Member.visible_to(request.member).prefetch_related(played)
    return render(request, "table/who_plays.html", {"character": character, "members": players})


@moves(Policy.GM, Character)
def hand_over(request: TableRequest, move: Move, character: Character) -> None:
    member = chosen(request.POST, "member", Member.visible_to(request.member))
    people.hand_over(move, character, member)
