"""The ways to a seat. A GET takes none, because chat apps fetch links for their previews."""

from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts import devices, language, rates
from campaigns.accounts.access import Request, anyone_with_the_link
from campaigns.accounts.forms import NameForm
from campaigns.accounts.models import Person
from campaigns.accounts.receipts import done, once
from campaigns.journal.moves import locked, moving
from campaigns.models import Campaign, Knock, Member, SeatLink
from campaigns.refusals import NotOnOffer, Refusal
from scarbook.table import partings, seats
from scarbook.table.moves import knocks, people


@anyone_with_the_link
@once()
def join(request: Request, token: str) -> HttpResponse:
    """Offer the table's seats, or show that this device is waiting, or lead it to its seat."""
    device = devices.device_of(request)
    campaign = Campaign.objects.filter(invite=token, deleted=None).first()
    knock = Knock.present(campaign).filter(tag=device.tag).first() if campaign else None
    if request.htmx and "knocked" in request.GET:
        is_waiting = knock and not knock.let_in
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if campaign is None:
        for parting in partings.of(request).values():
            if parting.campaign.invite == token:
                return parting.answer(request)
        message = _("This invite has been replaced, or is mistyped. Ask your GM for the new one.")
        return Refusal(message, status=404).answer(request)
    if member := Member.seat_of(device, campaign.pk):
        return go_in(request, member, knock)
    if knock and "withdraw" in request.POST:
        knocks.withdraw(knock)
    if "withdraw" in request.POST:
        return redirect(request.path)
    if request.method == "POST":
        return answer_form(request, campaign)
    if knock and not knock.let_in:
        return render(request, "table/knocking.html", {"campaign": campaign, "knock": knock})
    return show_invite(request, campaign, NameForm(), turned_away="knocked" in request.GET)


def go_in(request: Request, member: Member, knock: Knock | None) -> HttpResponse:
    person = member.person
    if knock and knock.seat == member and not request.user.is_authenticated:
        if knock.has_new_account and person.last_login is None:
            devices.sign_in(request, person)
        elif person.language and language.COOKIE not in request.COOKIES:
            language.remember(request, person.language)
    return redirect("party" if member.is_gm else "my-sheet", member.campaign_id)


def show_invite(request: Request, campaign: Campaign, form: NameForm, **more: Any) -> HttpResponse:
    offered = seats.on_offer(campaign)
    # The focus would scroll past the seats, which come first.
    form.fields["name"].widget.attrs["autofocus"] = form.is_bound or len(offered) < 2
    context = {"campaign": campaign, "form": form, "seats": offered, **more}
    return render(request, "table/join.html", context)


def answer_form(request: Request, campaign: Campaign) -> HttpResponse:
    """Knock for the chosen seat, or seat a newcomer, unless their name is already at the table."""
    person = request.user if isinstance(request.user, Person) else None
    form = NameForm({"name": person.name} if person else request.POST)
    chosen, offered = request.POST.get("seat"), seats.on_offer(campaign)
    if not (chosen or form.is_valid()):
        return show_invite(request, campaign, form)
    name = "" if chosen else form.cleaned_data["name"]
    namesakes = [each for each in offered if seats.is_namesake(each.name, name)]
    if namesakes and not (chosen or "namesake" in request.POST):
        context = {"campaign": campaign, "seats": namesakes, "name": name}
        return render(request, "table/namesake.html", context)
    try:
        rates.JOINS.spend(rates.address_of(request))
        with locked(campaign.pk):
            if chosen:
                return knock_for(request, campaign, chosen)
            return join_as_new(request, campaign, person, name)
    except Refusal as refusal:
        return refusal.answer(request)
    except rates.TooMany as error:
        if person or chosen:
            raise
        form.add_error(None, error.message)
        return error.mark(show_invite(request, campaign, form))


def knock_for(request: Request, campaign: Campaign, key: str) -> HttpResponse:
    for seat in seats.on_offer(campaign):
        if seat.key == key:
            is_former = seat.member is None
            return knock(request, campaign, seat.name, seat=seat.member, is_former_player=is_former)
    raise NotOnOffer


def join_as_new(
    request: Request, campaign: Campaign, person: Person | None, name: str
) -> HttpResponse:
    """Seat them at once, unless they are or may be someone whom a GM has put out."""
    earlier = seats.once_held(campaign, devices.device_of(request))
    if earlier and person and Member.seat_of(devices.device_of(request), campaign.pk):
        return redirect(request.path)  # another tab was quicker
    if not (earlier or person or "namesake" in request.POST):
        earlier = seats.left_by(campaign, name)
    if earlier or seats.newcomers_knock(campaign):
        return knock(request, campaign, name, seat=earlier)
    member = people.join(campaign, person or Person.objects.create(name=name))
    if not person:
        devices.sign_in(request, member.person)
    return done(request, reverse("my-sheet", args=[campaign.pk]))


def knock(request: Request, campaign: Campaign, name: str, **values: Any) -> HttpResponse:
    knocks.check_room_to_wait(campaign)  # first, since a refusal would roll back the new session
    browser, person_pk = devices.browser_of(request), request.user.pk
    knocks.knock(campaign, tag(request), name, browser=browser, person_id=person_pk, **values)
    return done(request, f"{request.path}?knocked")


def tag(request: Request) -> str:
    if request.session.session_key is None:
        rotate_token(request)  # as signing in does; `campaigns.accounts.receipts` relies on it
    return devices.tag(request)


@anyone_with_the_link
@once()
def take_seat(request: Request, token: str) -> HttpResponse:
    try:
        link = link_for(request, token)
        if request.method != "POST":
            return render(request, "table/take_seat.html", {"seat": link.seat})
        with locked(link.seat.campaign_id):
            link = link_for(request, token)  # as things are under the lock
            SeatLink.objects.filter(seat=link.seat).delete()
            person, device = link.seat.person, devices.device_of(request)
            is_theirs = (device.person_id, device.generation) == (person.pk, person.generation)
            with moving(link.gm) as move:
                knocks.replace_phone(move, link.seat, tag(request), devices.browser_of(request))
            if is_theirs:  # no GM has shut it out, so its links and passwords must open the seat
                request.session["generation"] = person.generation
            return done(request, reverse("my-sheet", args=[move.campaign.pk]))
    except Refusal as refusal:
        return refusal.answer(request)


def link_for(request: Request, token: str) -> SeatLink:
    link = SeatLink.find(token)
    if link is None or not link.stands:
        message = _("This link has been used, or has expired. Ask your GM for a new one.")
        raise Refusal(message, status=410)
    held = Member.seat_of(devices.device_of(request), link.seat.campaign_id)
    if held not in (None, link.seat):
        message = _(
            "This device has the seat of %(holder)s, and the link is for the new phone of "
            "%(name)s. To use it here, sign out first."
        )
        raise Refusal(message % {"holder": held, "name": link.seat}, status=409)
    return link
