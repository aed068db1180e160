"""Deleting only sets a date. What stays deleted for 30 days is purged by the daily housekeeping."""

from django.utils import timezone

from campaigns.journal.moves import Move
from scarbook.play.models import Challenge
from scarbook.table.entries import Deleted
from sheets.models import Character


def set_character_deleted(move: Move, character: Character, *, deleted: bool) -> None:
    for challenge in Challenge.objects.filter(challenger=character):
        move.delete(challenge)
    move.update(character, deleted=timezone.now() if deleted else None)
    character.check_list({"deleted"})
    move.record(Deleted(what=character.name, deleted=deleted))


def set_campaign_deleted(move: Move, *, deleted: bool) -> None:
    move.update(move.campaign, deleted=timezone.now() if deleted else None)
    move.record(Deleted(what=move.campaign.name, deleted=deleted))
