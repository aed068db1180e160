"""The ways to a seat. A GET changes nothing, because chat apps fetch links for their previews."""

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import rates
from accounts.access import anyone_with_the_link
from accounts.forms import NameForm
from accounts.models import Person
from accounts.receipts import done, once
from campaigns.models import Campaign, Member, SeatLink
from campaigns.refusals import Refusal
from journal.moves import locked, moving
from table.moves import people


@anyone_with_the_link
@once()
def join(request: HttpRequest, token: str) -> HttpResponse:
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
            return arrive(request, member.person, campaign)
    except Refusal as refusal:
        return refusal.answer(request)
    except rates.TooMany as error:
        if person:
            raise
        form.add_error(None, error.message)
        return error.mark(render(request, "table/join.html", context))


def arrive(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    if person != request.user:
        login(request, person)
    return done(request, reverse("my-sheet", args=[campaign.pk]))


@anyone_with_the_link
@once()
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """The seat goes to the account that is signed in, or else to a new one of the same name."""
    person = request.user if isinstance(request.user, Person) else None
    try:
        link = link_for(token, person)
        if request.method != "POST":
            return render(request, "table/take_seat.html", {"seat": link.seat})
        with locked(link.seat.campaign_id):
            link = link_for(token, person)  # as things are under the lock
            SeatLink.objects.filter(seat=link.seat).delete()
            old = link.seat.person
            person = person or Person.objects.create(name=old.name, language=old.language)
            with moving(link.gm) as move:
                people.move_seat(move, link.seat, person)
            return arrive(request, person, move.campaign)
    except Refusal as refusal:
        return refusal.answer(request)


def link_for(token: str, person: Person | None) -> SeatLink:
    link = SeatLink.find(token)
    if link is None or not link.stands:
        message = _("This link has been used, or has expired. Ask your GM for a new one.")
        raise Refusal(message, status=410)
    if person == link.seat.person:
        message = _("This seat is yours already. Sign the lost phone out under “Your account”.")
        raise Refusal(message, status=409)
    if person and Member.visible_to(link.gm).filter(person=person, is_gm=True).exists():
        message = _("You are a GM here. This link is for the new phone of %(name)s.")
        raise Refusal(message % {"name": link.seat}, status=409)
    return link
