"""Devices that ask for a seat, and the GM's answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from campaigns.accounts.models import Device, Person, new_token
from campaigns.journal.moves import Move, moving
from campaigns.models import Campaign, Knock, Member
from campaigns.refusals import Refusal
from scarbook.table.entries import (
    DeviceShutOut,
    Knocked,
    KnockWithdrawn,
    LetIn,
    PhoneReplaced,
    TurnedAway,
)
from scarbook.table.moves import people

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
        if knock.seat and knock.seat.removed:
            # The GM answers this device alone, which may be a namesake's.
            shut_others_out(move, knock.seat, account_too=knock.person_id != knock.seat.person_id)
        seat = knock.seat or make_seat(move, knock)
        people.fill_seat(move, seat)
        move.update(knock, let_in=True)
        move.concerns(seat)  # so that its player reads of it too
    if knocks:
        move.record(LetIn(names=[str(each) for each in knocks]))


def make_seat(move: Move, knock: Knock) -> Member:
    """Give a newcomer or a former player a row, and a former player their characters."""
    device = Device.objects.filter(tag=knock.tag).first()  # it may have signed in since it knocked
    person = device.person if device else None
    seat = move.campaign.members.filter(person=person).first() if person else None
    # Undoing this move leaves a blank row, which is used again. Any other seat that the account
    # has had here is one that the GM was not asked to give back.
    if seat and (not seat.removed or seat.known_invite or seat.characters.exists()):
        seat = person = None
    if seat is None:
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


def shut_others_out(move: Move, seat: Member, *, account_too: bool) -> None:
    """Take the seat from the devices that were let in, and perhaps from its account's as well."""
    for knock in seat.knocks.filter(let_in=True):
        move.delete(knock)
    if account_too:
        Person.objects.filter(pk=seat.person_id).update(generation=F("generation") + 1)
        seat.person.refresh_from_db()
        move.update(seat, shut_out=seat.person.generation, known_invite=move.campaign.invite)


def replace_phone(move: Move, seat: Member, tag: str, browser: str) -> None:
    """Let one device in, and shut the seat's others out. Their account keeps all that it has."""
    move.trail.allowed_by = move.campaign.key
    for knock in seat.knocks.filter(let_in=False):
        move.delete(knock)
    shut_others_out(move, seat, account_too=True)
    add(move, tag, browser=browser, seat=seat, name=str(seat), let_in=True)
    if seat.is_gm and move.campaign.screen:  # the lost phone has seen its link
        move.update(move.campaign, screen=new_token())
    move.record(PhoneReplaced(who=str(seat)))
