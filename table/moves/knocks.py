"""Devices that ask for a seat, and the GM's answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Person, new_token
from campaigns.models import Campaign, Knock, Member
from campaigns.refusals import Refusal
from journal.moves import Move, moving
from table.entries import (
    DeviceShutOut,
    Knocked,
    KnockWithdrawn,
    LetIn,
    PhoneReplaced,
    TurnedAway,
)
from table.moves import people

MOST_WAITING = 50


@contextmanager
def moving_from_outside(campaign: Campaign, name: str) -> Iterator[Move]:
    """Open the door for someone who has no seat yet, so that the GMs' pages follow."""
    with moving(Member(campaign=campaign, person=Person(name=name))) as move:
        move.entry.by = None
        yield move


def add(move: Move, tag: str, **values: Any) -> None:
    """Store a device's knock, in the place of any earlier one of its own."""
    for earlier in Knock.present(move.campaign).filter(tag=tag):
        move.delete(earlier)
    move.create(Knock, tag=tag, **values)


def check_room_to_wait(campaign: Campaign) -> None:
    if Knock.waiting(campaign).count() >= MOST_WAITING:
        message = _("%(limit)d devices are waiting already. Ask your GM to answer them first.")
        raise Refusal(message % {"limit": MOST_WAITING})


def knock(campaign: Campaign, tag: str, name: str, **values: Any) -> None:
    with moving_from_outside(campaign, name) as move:
        add(move, tag, name=name, **values)
        move.jot(Knocked(who=name))


def withdraw(knock: Knock) -> None:
    with moving_from_outside(knock.campaign, str(knock)) as move:
        for unanswered in Knock.waiting(move.campaign).filter(pk=knock.pk):
            move.jot(KnockWithdrawn(who=str(unanswered)))
            move.delete(unanswered)


def let_in(move: Move, knocks: list[Knock]) -> None:
    for knock in knocks:
        knock.refresh_from_db()  # an earlier one may have filled the same seat
        seat = knock.seat or make_seat(move, knock)
        people.fill_seat(move, seat)
        move.update(knock, let_in=True)
        move.concerns(seat)  # so that its player reads of it too
    if knocks:
        move.record(LetIn(names=[str(each) for each in knocks]))


def make_seat(move: Move, knock: Knock) -> Member:
    """Give a newcomer or a former player a row, and a former player their characters."""
    # An account that has had a seat here would get that one back, which the GM was not asked.
    person = None if move.campaign.members.filter(person=knock.person_id).exists() else knock.person
    seat = people.empty_seat(move.campaign, person or Person.objects.create(name=knock.name))
    move.update(knock, seat_id=seat.pk, has_new_account=person is None)
    if knock.is_former_player:
        for character, player in people.former_players(move.campaign):
            if player == knock.name:
                move.update(character, owner_id=seat.pk)
        others = Knock.waiting(move.campaign).filter(is_former_player=True, seat=None)
        for other in others.filter(name=knock.name):
            move.update(other, seat_id=seat.pk)
    return seat


def turn_away(move: Move, knocks: list[Knock]) -> None:
    if knocks:
        move.record(TurnedAway(names=[str(each) for each in knocks]))
    for knock in knocks:
        move.delete(knock)


def shut_out(move: Move, knock: Knock) -> None:
    move.concerns(move.member)
    move.record(DeviceShutOut(who=str(knock)))
    move.delete(knock)


def replace_phone(move: Move, seat: Member, tag: str, browser: str) -> None:
    """Let one device in, and shut the seat's others out. Their account keeps all that it has."""
    move.trail.allowed_by = move.campaign.key
    for knock in seat.knocks.all():
        move.delete(knock)
    add(move, tag, browser=browser, seat=seat, name=str(seat), let_in=True)
    Person.objects.filter(pk=seat.person_id).update(generation=F("generation") + 1)
    seat.person.refresh_from_db()
    move.update(seat, shut_out=seat.person.generation, known_invite=move.campaign.invite)
    if seat.is_gm and move.campaign.screen:  # the lost phone has seen its link
        move.update(move.campaign, screen=new_token())
    move.record(PhoneReplaced(who=str(seat)))
