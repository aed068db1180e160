"""The dead, the retired and the deleted, and a character's history."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Policy, SignedInRequest, posted_only, signed_in
from accounts.receipts import done, once
from campaigns.access import TableRequest, shows
from campaigns.forms import chosen
from campaigns.refusals import Refusal
from chronicle.history import history
from chronicle.recap import killing_blow
from journal.door import go_to, moves
from journal.models import Entry
from journal.moves import Move, moving
from journal.sessions import Calendar
from live.pages import live_page
from sheets.models import DEPARTED, Character
from table.moves import deleting


def restorable(request: TableRequest) -> QuerySet[Character]:
    gone = request.campaign.characters.exclude(deleted=None)
    return gone if request.member.is_gm else gone.filter(owner=request.member)


@shows(Policy.MEMBER)
def graveyard(request: TableRequest) -> HttpResponse:
    departed = Character.visible_to(request.member).filter(fate__in=DEPARTED)
    fates = Entry.visible_to(request.member).filter(kind="fate", undone=False).order_by("number")
    left_at = {pk: entry.number for entry in fates for pk in entry.touched_pks(Character)}
    calendar = Calendar(request.member)
    graves = [
        (each, calendar.session_of(left_at.get(each.pk, 0)), killing_blow(each))
        for each in departed.prefetch_related("wounds", "traumas")
    ]
    context = {"graves": graves, "deleted": restorable(request)}
    return live_page(request, "chronicle/graveyard.html", context)


@shows(Policy.MEMBER, Character)
def history_tray(request: TableRequest, character: Character) -> HttpResponse:
    context = {"character": character, "history": history(request.member, character)}
    return render(request, "chronicle/history_tray.html", context)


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


@signed_in
@posted_only
@once()
def restore_campaign(request: SignedInRequest) -> HttpResponse:
    theirs = request.user.memberships.filter(is_gm=True, removed=False).exclude(
        campaign__deleted=None
    )
    try:
        member = chosen(request.POST, "member", theirs)
    except Refusal as refusal:
        return refusal.answer(request)
    with moving(member) as move:
        deleting.set_campaign_deleted(move, deleted=False)
        return done(request, member.campaign.get_absolute_url())
