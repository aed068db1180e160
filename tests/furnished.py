"""A campaign with one row of every kind, for tests that walk the URL table."""

from django.apps import apps

from campaigns.models import Campaign, Member, Row
from foes.models import Encounter
from journal.models import Entry
from sheets.models import Stash
from tests.factories import CharacterFactory


def furnish(gm, player, character, words="Rope"):
    """Returns a row of each model: the player's own, where a player can have one."""
    player.do("wear-armour", character, weight="heavy")
    player.do("add-wound", character, severity="serious", words=words)
    player.do("add-trauma", character, words=words)
    player.do("add-item", character, name=words)
    player.do("prepare", character, tradition="arcane", name="sleep")
    gm.do("add-house-class", name=words)
    gm.do("challenge", CharacterFactory(owner=gm.member), rival=character.pk, action="climb")
    gm.do("add-foe", name=f"2 {words}", hit_dice="2")
    gm.do("add-encounter", name=words)
    gm.do("add-foe", name=words, to=Encounter.objects.get(campaign=gm.campaign).pk)
    gm.do("call", characters=character.pk, action="climb", words=words)
    player.do("save", character, which="poison", dice=[1])
    player.fail_a_roll(character, words=words)
    Stash.of(gm.campaign)
    models = [model for model in apps.get_models() if issubclass(model, Row)]
    rows = {model: model.objects.order_by("pk").first() for model in models}
    return rows | {Campaign: gm.campaign, Member: player.member, Entry: player.latest}
