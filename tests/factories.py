import factory
from factory.django import DjangoModelFactory

from campaigns.accounts.models import Person
from campaigns.models import Campaign, Member
from foes.models import Encounter, Foe, Place
from rules import foes
from sheets.models import Character


class PersonFactory(DjangoModelFactory):
    class Meta:
        model = Person

    name = factory.Sequence("Person {}".format)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Sunken Keep"
    foes_from_numbers = False  # so that a test states its stakes, unless it is about these


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    person = factory.SubFactory(PersonFactory)


class CharacterFactory(DjangoModelFactory):
    """A first-level fighter: four stress boxes, and a Wounds save of 15."""

    class Meta:
        model = Character

    owner = factory.SubFactory(MemberFactory)
    campaign = factory.SelfAttribute("owner.campaign")
    name = factory.Sequence("Fighter {}".format)
    classes = factory.LazyFunction(lambda: [{"class": "fighter", "level": 1}])
    martial = True
    xp_bonus = 0
    smash = 14


def prepare_encounter(campaign, name="Ambush", **numbers):
    encounter = Encounter.objects.create(campaign=campaign, name=name)
    saves = {f"{save}_save": number for save, number in foes.saves(1).items()}
    numbers = {"name": "Goblin", "hit_dice": 1, "score": 11, "hits": 1, **saves, **numbers}
    Foe.objects.create(campaign=campaign, place=Place.ENCOUNTER, encounter=encounter, **numbers)
    return encounter
