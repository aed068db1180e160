"""The campaigns that are measured: the demo, and copies of it with longer logs."""

import random
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from django.conf import settings
from django.test import Client

from campaigns.accounts.models import Person
from campaigns.journal import index
from campaigns.journal.models import Entry
from campaigns.journal.moves import moving
from campaigns.models import Member
from campaigns.refusals import Refusal
from foes.models import Foe
from scarbook.archive import exporting, importing, reading
from scarbook.demo import play_demo
from scarbook.notes import moves as notes
from scarbook.notes.models import Note
from scarbook.pictures import storage
from scarbook.pictures.models import NotePicture

CSRF = "a" * 32


@dataclass
class Seat:
    cookie: str
    page: str
    """The live page that is open on this screen."""


@dataclass
class Table:
    url: str
    gm: Seat
    players: list[Seat]
    foe: str
    at: int
    character: int


def seat(member, page):
    client = Client()
    client.force_login(member.person)
    name = settings.SESSION_COOKIE_NAME
    return Seat(f"{name}={client.cookies[name].value}; csrftoken={CSRF}", page)


def table(campaign):
    """Six characters against nine foes, one of whom takes a hundred hits."""
    foe = Foe.objects.get(campaign=campaign, place="scene", name="Warden")
    foe.hits = 100
    foe.save()
    party = list(campaign.characters.filter(is_ally=False))
    for character in party:
        if character.owner is None:
            person = Person.objects.create(name="Player")
            character.owner = Member.objects.create(campaign=campaign, person=person)
            character.save()
    url = campaign.get_absolute_url()
    players = [seat(each.owner, each.get_absolute_url()) for each in party]
    return Table(
        url, seat(campaign.members.get(is_gm=True), url), players, foe.key, campaign.at, party[0].pk
    )


def demo(entries=0):
    """The demo as played. A longer log repeats its entries, all in the current session."""
    campaign = play_demo()
    played = list(Entry.objects.filter(campaign=campaign, in_play=True, about=None).values())
    numbers = range(campaign.at + 1, entries + 1)
    for start in range(0, len(numbers), 2000):
        again = (
            {"id": None, "number": n, "changed_at": n, "trail": None}
            for n in numbers[start:][:2000]
        )
        index.store([Entry(**played[each["number"] % len(played)] | each) for each in again])
    campaign.at = campaign.round_from = max(campaign.at, entries)
    campaign.round = 2  # a first round with no blow in it would be only a meeting
    campaign.save()
    return campaign


def fill_with_pictures(campaign):
    """Battle maps of 2.7 MB, in random bytes, until the allowance is full."""
    note, chance = Note.objects.filter(campaign=campaign).first(), random.Random(1)
    lengths = {"full": 2_400_000, "screen": 380_000, "small": 15_000}
    with suppress(Refusal):
        while True:
            files = {size: chance.randbytes(length) for size, length in lengths.items()}
            with storage.storing(campaign, storage.Encoded(files, 256, 192)) as image:
                NotePicture.objects.create(campaign=campaign, note=note, image=image)


def exported(campaign):
    exporting.Export(campaign.members.get(is_gm=True)).write(file := BytesIO())
    return file.getvalue()


def copies(campaign, count):
    data = exported(campaign)
    return [
        importing.add_campaign(Person.objects.create(name="GM"), reading.read(BytesIO(data)))
        for _ in range(count)
    ]


def write_notes(campaign, count):
    """Returns one whose name is all over the log."""
    words = ["città", "ferry", "debt", "sneak", "the", "old", "mill", "owes", "a", "Warden."]
    chance = random.Random(1)
    Note.objects.bulk_create(
        Note(
            campaign=campaign,
            kind="person",
            name=f"Person {number}",
            text=" ".join(chance.choices(words, k=300)),
        )
        for number in range(count)
    )
    with moving(campaign.members.get(is_gm=True)) as move:
        notes.make(move, "person", "Warden")
    return Note.objects.latest("pk")
