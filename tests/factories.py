import factory
from factory.django import DjangoModelFactory

from accounts.models import Person
from campaigns.models import Campaign, Member
from sheets.models import Character


class PersonFactory(DjangoModelFactory):
    class Meta:
        model = Person

    name = factory.Sequence("Person {}".format)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Sunken Keep"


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
    smash = 14
