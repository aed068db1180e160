"""The seats that an invite offers, and those that a device holds."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q
from django.http import HttpRequest

from campaigns.accounts.devices import device_of
from campaigns.accounts.models import Device
from campaigns.common.text import folded
from campaigns.models import Campaign, Knock, Member
from scarbook.table.moves.people import former_players
from sheets.models import DEPARTED, Character


@dataclass(frozen=True)
class Seat:
    name: str
    characters: list[str]
    member: Member | None = None
    """None for someone who played before the campaign was imported."""

    @property
    def key(self) -> str:
        return f"member:{self.member.pk}" if self.member else f"former:{self.name}"


def on_offer(campaign: Campaign) -> list[Seat]:
    """List the players, then the former players, then the GMs."""
    onlooker = Member(campaign=campaign)
    played = defaultdict[int | None, list[str]](list)
    for character in Character.living(onlooker):
        played[character.owner_id].append(character.name)
    seats = [Seat(str(each), played[each.pk], each) for each in Member.visible_to(onlooker)]
    former = defaultdict[str, list[str]](list)
    for character, player in former_players(campaign):
        former[player] += [] if character.fate in DEPARTED else [character.name]
    seats += [Seat(name, characters) for name, characters in former.items()]
    return sorted(seats, key=lambda each: bool(each.member and each.member.is_gm))


def is_namesake(name: str, other: str) -> bool:
    return folded(name).split() == folded(other).split()


def once_held(campaign: Campaign, device: Device) -> Member | None:
    """Find a seat that the device or its account has had here."""
    theirs = Q(person__pk=device.person_id or 0) | Q(knocks__tag=device.tag, knocks__let_in=True)
    return campaign.members.filter(theirs).first()


def left_by(campaign: Campaign, name: str) -> Member | None:
    """Find the seat that a removed member of this name last had."""
    removed = campaign.members.filter(removed=True).select_related("person").order_by("-pk")
    return next((each for each in removed if is_namesake(str(each), name)), None)


def newcomers_knock(campaign: Campaign) -> bool:
    """Tell whether someone who was removed, or a lost phone, could return under a new name."""
    return campaign.members.filter(known_invite=campaign.invite).exists()


def has_used_invite(request: HttpRequest, token: str) -> bool:
    """Tell whether the device is knocking or seated at the table that this invite leads to."""
    device = device_of(request)
    knocks = Knock.objects.filter(campaign__invite=token, tag=device.tag, let_in=False)
    return knocks.exists() or Member.open_to(device).filter(campaign__invite=token).exists()


def held(request: HttpRequest) -> list[Member]:
    """List the device's seat at each table, with deleted campaigns that it could restore."""
    device = device_of(request)
    theirs = Member.open_to(device).filter(Q(is_gm=True) | Q(campaign__deleted=None))
    by_campaign: dict[int, Member] = {}
    for seat in theirs.select_related("campaign", "person"):
        if seat.campaign_id not in by_campaign or seat.person_id == device.person_id:
            by_campaign[seat.campaign_id] = seat  # the one that `Member.seat_of` finds
    return list(by_campaign.values())


def lost(request: HttpRequest) -> list[Member]:
    """List the seats of the device's account that it has been shut out of."""
    device = device_of(request)
    theirs = Member.objects.filter(person__pk=device.person_id or 0, removed=False)
    return list(theirs.exclude(pk__in=Member.open_to(device)).select_related("campaign"))


def other_devices(request: HttpRequest) -> list[tuple[Knock, Device]]:
    """List the other devices that were let in to this one's seats, and are still signed in."""
    device = device_of(request)
    let_in = Knock.objects.filter(seat__in=Member.open_to(device), let_in=True)
    knocks = list(let_in.exclude(tag=device.tag).select_related("campaign", "seat__person"))
    by_tag = {each.tag: each for each in Device.objects.filter(tag__in=[k.tag for k in knocks])}
    return [(each, by_tag[each.tag]) for each in knocks if each.tag in by_tag]
