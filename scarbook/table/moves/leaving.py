"""A person goes for good. Their entries keep their name, and their characters stay for the GM."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.accounts.models import Person
from campaigns.journal import upkeep
from campaigns.journal.models import Entry
from campaigns.journal.moves import locked, moving
from campaigns.models import Campaign, Knock, Member
from campaigns.refusals import Refusal
from scarbook.table.entries import Left
from scarbook.table.moves import deleting, knocks


def run_only_by(person: Person, but: list[Member]) -> tuple[list[Campaign], list[Campaign]]:
    """The campaigns that have no other GM: those with nobody else, and those with players."""
    alone: list[Campaign] = []
    needed: list[Campaign] = []
    seats = person.memberships.filter(is_gm=True, removed=False, campaign__deleted=None)
    for member in seats.exclude(pk__in=[each.pk for each in but]).select_related("campaign"):
        others = Member.visible_to(member).exclude(pk=member.pk)
        if not others.filter(is_gm=True).exists():
            (needed if others.exists() else alone).append(member.campaign)
    return alone, needed


def delete_account(person: Person, lost: list[Member]) -> None:
    """Delete it. The `lost` seats are not this device's to give up, so they pass to a namesake."""
    with transaction.atomic():
        if lost:
            namesake = Person.objects.create(name=person.name, generation=person.generation)
            Member.objects.filter(pk__in=[each.pk for each in lost]).update(person=namesake)
        leave_all(person)
    for piece in upkeep.in_pieces(Entry.objects.filter(by__person=person)):
        piece.update(by=None)  # deleting would do it too, but all at once
    with transaction.atomic():
        leave_all(person)  # any that another of their devices joined meanwhile
        # Outside any move, so no trail holds these rows, and undo stops at whatever needs them.
        person.memberships.all().delete()
        Person.objects.filter(pk=person.pk).delete()


@transaction.atomic
def leave_all(person: Person) -> None:
    for campaign_pk in person.memberships.order_by("campaign").values_list("campaign", flat=True):
        with locked(campaign_pk):
            pass  # the lock lasts to the end of the transaction, so no other GM leaves meanwhile
    alone, needed = run_only_by(person, but=[])
    if needed:
        # Promoting a player unasked would show them the GM's secrets.
        raise Refusal(_("A campaign needs a GM. Make someone else one first."))
    for knock in Knock.objects.filter(seat__person=person, let_in=False):
        knocks.withdraw(knock)
    for member in person.memberships.filter(
        Q(removed=False) | Q(characters__isnull=False)
    ).distinct():
        with moving(member) as move:
            if member.campaign in alone:
                deleting.set_campaign_deleted(move, deleted=True)
            move.update(member, removed=True, is_gm=False)
            # Deleting the seat would do it too, but no open page or kept query would know.
            move.update_all([(each, {"owner_id": None}) for each in member.characters.all()])
            move.record(Left(who=person.name))
