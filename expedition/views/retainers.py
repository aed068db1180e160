from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from expedition.models import Service
from expedition.moves import retainers
from journal.door import moves
from journal.moves import Move
from play.views.cards import show_card
from sheets.models import Character


@moves(Policy.KEEPER, Character)
def hire(request: TableRequest, move: Move, employer: Character) -> None:
    retainers.hire(move, employer)


@shows(Policy.KEEPER, Service)
def tray(request: TableRequest, service: Service) -> HttpResponse:
    return render(request, "expedition/service_tray.html", {"service": service})


@moves(Policy.KEEPER, Service, answer=show_card)
def check_loyalty(request: TableRequest, move: Move, service: Service) -> None:
    retainers.check_loyalty(move, service)
