"""Deleting a character or a campaign, and bringing it back."""

from django.db.models import QuerySet
from django.http import HttpResponse

from campaigns.access import TableRequest
from campaigns.accounts.access import Policy, Request, known_device, posted_only
from campaigns.accounts.devices import device_of
from campaigns.accounts.receipts import done, once
from campaigns.forms import chosen
from campaigns.journal.door import go_to, moves
from campaigns.journal.moves import Move, moving
from campaigns.models import Member
from campaigns.refusals import Refusal
from scarbook.table.moves import deleting
from sheets.models import Character


def restorable(request: TableRequest) -> QuerySet[Character]:
    gone = request.campaign.characters.exclude(deleted=None)
    return gone if request.member.is_gm else gone.filter(owner=request.member)


@moves(
    Policy.KEEPER,
    Character,
    answer=lambda request, entry: go_to(request, "graveyard", entry.campaign_id),
)
def delete_character(request: TableRequest, move: Move, character: Character) -> None:
    deleting.set_character_deleted(move, character, deleted=True)


@moves(Policy.MEMBER)
def restore_character(request: TableRequest, move: Move) -> None:
    character = chosen(request.POST, "character", restorable(request))
    move.trail.allowed_by = character.key
    deleting.set_character_deleted(move, character, deleted=False)


@moves(Policy.GM, answer=lambda request, entry: go_to(request, "home"))
def delete_campaign(request: TableRequest, move: Move) -> None:
    deleting.set_campaign_deleted(move, deleted=True)


@known_device
@posted_only
@once()
def restore_campaign(request: Request) -> HttpResponse:
    theirs = Member.open_to(device_of(request)).filter(is_gm=True).exclude(campaign__deleted=None)
    try:
        member = chosen(request.POST, "member", theirs)
    except Refusal as refusal:
        return refusal.answer(request)
    with moving(member) as move:
        deleting.set_campaign_deleted(move, deleted=False)
        return done(request, member.campaign.get_absolute_url())
