"""Joining a campaign, and the page where its people are managed."""

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import rates
from accounts.access import Policy, anyone_with_the_link
from accounts.forms import NameForm
from accounts.links import shared_link
from accounts.models import Person
from campaigns.access import TableRequest, shows
from campaigns.forms import chosen
from campaigns.models import Campaign, Member
from campaigns.refusals import Refusal
from journal.door import moves
from journal.moves import Move
from live.pages import Changes, live_page
from sheets.models import Character
from table.moves import people


@anyone_with_the_link
def join(request: HttpRequest, token: str) -> HttpResponse:
    """GET changes nothing, because chat apps fetch links for their previews."""
    campaign = Campaign.objects.filter(invite=token, deleted=None).first()
    if campaign is None:
        message = _("This invite has been replaced, or is mistyped. Ask your GM for the new one.")
        return Refusal(message, status=404).answer(request)
    person = request.user if isinstance(request.user, Person) else None
    if person and campaign.members.filter(person=person, removed=False).exists():
        return redirect("my-sheet", campaign.pk)
    form = NameForm(request.POST if request.method == "POST" else None)
    context = {"campaign": campaign, "form": form}
    if request.method != "POST" or not (person or form.is_valid()):
        return render(request, "table/join.html", context)
    try:
        rates.JOINS.spend(rates.address_of(request))
        with transaction.atomic():
            member = people.join(campaign, person or Person.objects.create(**form.cleaned_data))
    except Refusal as refusal:
        return refusal.answer(request)
    except rates.TooMany as error:
        if person:
            raise
        form.add_error(None, error.message)
        return error.mark(render(request, "table/join.html", context))
    if person is None:
        login(request, member.person)
    return redirect("my-sheet", campaign.pk)


@shows(Policy.MEMBER)
def table(request: TableRequest) -> HttpResponse:
    token = request.member.is_gm and request.campaign.screen
    context = {
        "screen_link": token and shared_link(request, reverse("screen", args=[token])),
        "members": Member.visible_to(request.member).prefetch_related("characters"),
        "characters": Character.visible_to(request.member).select_related("owner__person"),
    }
    return live_page(request, "table/people.html", Changes(request), context)


@shows(Policy.GM)
def invite(request: TableRequest) -> HttpResponse:
    link = shared_link(request, reverse("join", args=[request.campaign.invite]))
    return live_page(
        request,
        "table/invite.html",
        Changes(request),
        {"link": link, "members": Member.visible_to(request.member)},
    )


@moves(Policy.GM)
def replace_invite(request: TableRequest, move: Move) -> None:
    people.replace_invite(move)


@moves(Policy.GM, Member)
def set_role(request: TableRequest, move: Move, member: Member) -> None:
    people.set_gm(move, member, is_gm=request.POST.get("role") == "gm")


@moves(Policy.GM, Member)
def remove_member(request: TableRequest, move: Move, member: Member) -> None:
    people.remove(move, member)


@shows(Policy.GM, Character)
def who_plays(request: TableRequest, character: Character) -> HttpResponse:
    members = Member.visible_to(request.member).prefetch_related("characters")
    return render(request, "table/who_plays.html", {"character": character, "members": members})


@moves(Policy.GM, Character)
def hand_over(request: TableRequest, move: Move, character: Character) -> None:
    member = chosen(request.POST, "member", Member.visible_to(request.member))
    people.hand_over(move, character, member)


@moves(Policy.GM, Character)
def take_over(request: TableRequest, move: Move, ally: Character) -> None:
    member = chosen(request.POST, "member", Member.visible_to(request.member))
    people.take_over(move, ally, member)
