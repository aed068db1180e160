"""Who sits at the table."""

from django.utils.translation import gettext as _

from campaigns.accounts.models import Person, new_token
from campaigns.common.text import folded
from campaigns.journal.guard import untracked
from campaigns.journal.moves import Move, moving
from campaigns.limits import check_room, check_room_for_campaign
from campaigns.models import Campaign, Knock, Member
from campaigns.refusals import Refusal
from scarbook.table.entries import (
    HandedOver,
    InviteReplaced,
    Joined,
    Removed,
    RoleChanged,
    ScreenLinked,
    ScreenRevoked,
)
from sheets.models import Character


def join(campaign: Campaign, person: Person) -> Member:
    """Give a newcomer a seat. Call it under the campaign's lock."""
    member = empty_seat(campaign, person)
    with moving(member) as move:
        fill_seat(move, member)
        move.record(Joined(who=person.name))
    return member


@untracked()
def empty_seat(campaign: Campaign, person: Person) -> Member:
    """Make the person's row. It starts as removed, which is what undo returns it to."""
    return Member.objects.create(campaign=campaign, person=person, removed=True)


def fill_seat(move: Move, member: Member) -> None:
    if member.removed:
        check_room_for_campaign(member.person)
        check_room(move.campaign.members.filter(removed=False))
        move.update(member, removed=False, is_gm=False)


def former_players(campaign: Campaign) -> list[tuple[Character, str]]:
    """Who played whom before the campaign was imported, until each is handed over."""
    waiting = campaign.characters.filter(owner=None, deleted=None).exclude(former_player="")
    return [(character, character.former_player) for character in waiting]


def welcome_back(gm: Member) -> None:
    """Give whoever imports a campaign the characters that were played under their name."""
    waiting = former_players(gm.campaign)
    name = gm.person.name.casefold()
    names = {player.casefold() for _character, player in waiting}
    alike = {each for each in names if folded(each) == folded(name)}
    if len(alike) == 1:  # accents count only where they tell two players apart
        (name,) = alike
    for character, player in waiting:
        if player.casefold() == name:
            with moving(gm) as move:
                hand_over(move, character, gm)


def replace_invite(move: Move) -> None:
    move.update(move.campaign, invite=new_token())
    for knock in Knock.waiting(move.campaign):  # they came by the old one
        move.delete(knock)
    move.jot(InviteReplaced())


def link_screen(move: Move) -> None:
    move.jot(ScreenLinked(replaced=bool(move.campaign.screen)))
    move.update(move.campaign, screen=new_token())


def revoke_screen(move: Move) -> None:
    if move.campaign.screen:
        move.update(move.campaign, screen=None)
        move.jot(ScreenRevoked())


def keep_a_gm(member: Member) -> None:
    if not Member.visible_to(member).filter(is_gm=True).exclude(pk=member.pk).exists():
        raise Refusal(_("A campaign needs a GM. Make someone else one first."))


def set_gm(move: Move, member: Member, *, is_gm: bool) -> None:
    if member.is_gm != is_gm:
        if not is_gm:
            keep_a_gm(member)
        move.update(member, is_gm=is_gm)
        move.record(RoleChanged(who=str(member), is_gm=is_gm))


def remove(move: Move, member: Member) -> None:
    """Their characters stay, for the GM to play or hand on."""
    keep_a_gm(member)
    move.update(member, removed=True, is_gm=False, known_invite=move.campaign.invite)
    move.record(Removed(who=str(member)))


def hand_over(move: Move, character: Character, member: Member) -> None:
    if character.owner_id != member.pk:
        move.update(character, owner_id=member.pk, handed_origin=move.number)
        move.record(HandedOver(who=character.name, to=str(member)))
