"""Who sits at the table."""

from django.utils.translation import gettext as _

from accounts.models import Person, new_token
from base.text import folded
from campaigns.limits import check_room, check_room_for_campaign
from campaigns.models import Campaign, Member
from campaigns.refusals import Refusal
from journal.moves import Move, locked, moving
from sheets.models import Character
from sheets.moves import creation
from table.entries import (
    HandedOver,
    InviteReplaced,
    Joined,
    Removed,
    RoleChanged,
    ScreenLinked,
    ScreenRevoked,
    SeatMoved,
)


def join(campaign: Campaign, person: Person) -> Member:
    check_room_for_campaign(person)
    with locked(campaign.pk):
        member, is_new = Member.objects.get_or_create(campaign=campaign, person=person)
        if member.shut_out:
            message = _("Your seat here was moved to another phone. Ask your GM to move it back.")
            raise Refusal(message, status=403)
        if is_new or member.removed:
            check_room(campaign.members.filter(removed=False), adding=0)
            with moving(member) as move:
                move.update(member, removed=False, is_gm=False)
                move.touched.everywhere()  # a new member's row was made outside the move
                move.record(Joined(who=person.name))
        if is_new:
            welcome_back(member)
    return member


def move_seat(move: Move, old: Member, person: Person) -> None:
    """The person takes over the role and characters. The old account keeps all else that it has."""
    new, _is_new = Member.objects.get_or_create(
        campaign=move.campaign, person=person, defaults={"removed": True}
    )
    if new.removed:
        check_room_for_campaign(person)
    move.trail.allowed_by = move.campaign.key
    move.update(new, removed=False, shut_out=False, is_gm=old.is_gm, real_dice=old.real_dice)
    for character in Character.objects.filter(owner=old):
        move.update(character, owner_id=new.pk)
    # The lost phone remembers the links that it has seen, and they would let it in as a stranger.
    move.update(move.campaign, invite=new_token())
    if old.is_gm and move.campaign.screen:
        move.update(move.campaign, screen=new_token())
    move.update(old, removed=True, shut_out=True, is_gm=False)
    move.record(SeatMoved(who=str(old), to=person.name))


def former_players(campaign: Campaign) -> list[tuple[Character, str]]:
    """Who played whom before the campaign was imported, until each is handed over."""
    waiting = campaign.characters.filter(owner=None, deleted=None).exclude(former_player="")
    return [(character, character.former_player) for character in waiting]


def welcome_back(member: Member) -> None:
    """Joining under the old name brings the old characters, unless namesakes leave a doubt."""
    waiting = former_players(member.campaign)
    name = member.person.name.casefold()
    names = {player.casefold() for _character, player in waiting}
    alike = {each for each in names if folded(each) == folded(name)}
    if len(alike) == 1:  # accents count only where they tell two players apart
        (name,) = alike
    for character, player in waiting:
        if player.casefold() == name:
            with moving(member) as move:
                hand_over(move, character, member)


def replace_invite(move: Move) -> None:
    move.update(move.campaign, invite=new_token())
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
    move.update(member, removed=True, is_gm=False)
    move.record(Removed(who=str(member)))


def hand_over(move: Move, character: Character, member: Member) -> None:
    if character.owner_id != member.pk:
        move.update(character, owner_id=member.pk)
        move.record(HandedOver(who=character.name, to=str(member)))


def take_over(move: Move, ally: Character, member: Member) -> None:
    """A player goes on with an ally, which may have been anyone's."""
    if not ally.is_ally:
        hand_over(move, ally, member)
        return
    move.update(ally, owner_id=member.pk)
    creation.set_ally(move, ally, is_ally=False)
