"""What a roll may cost in queries. A feature that needs more must first save them elsewhere."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from foes.models import Foe
from scarbook.demo import play_demo
from tests import dice
from tests.fights import add_foe
from tests.seats import Seat, fresh

pytestmark = pytest.mark.sqlite  # a move on PostgreSQL also takes a lock, and notifies

HIT_AND_HURT = [2, 1]


class Fight:
    """The demo's fight, with a sheet and the GM's page open. A roll both hits and hurts."""

    def __init__(self):
        self.campaign = play_demo()
        self.foe = Foe.objects.get(place="scene", name="Warden")
        self.character = self.campaign.characters.filter(owner__is_gm=False).first()
        self.gm, self.player = (
            Seat(self.campaign.members.get(is_gm=True)),
            Seat(self.character.owner),
        )
        self.gm.edit(self.foe, "hits", "50")
        self.roll("phone-1")
        self.player.do("take", self.character.consequences.last(), harm="story")
        self.gm.do("next-round", round=fresh(self.campaign).round)
        self.sheet(), self.party()
        self.before = fresh(self.campaign).at

    def roll(self, key="phone-2"):
        dice.load(HIT_AND_HURT)
        headers = {"HX-Request": "true", "Idempotency-Key": key, "Scarbook-Device": "phone"}
        data = {"action": "smash", "against": self.foe.key}
        return self.player.client.post(
            self.player.url("roll", self.character), data, headers=headers
        )

    def sheet(self, **query):
        return self.player.get("sheet", self.character, **query)

    def party(self, **query):
        return self.gm.get("party", **query)


@pytest.fixture
def fight(db):
    return Fight()


def queries(ask, **query):
    """A savepoint stands for a transaction's BEGIN, and its release for the uncounted COMMIT."""
    with CaptureQueriesContext(connection) as made:
        assert ask(**query).status_code == 200
    return [each["sql"] for each in made if not each["sql"].startswith("RELEASE")]


def test_a_roll(fight):
    assert len(queries(fight.roll)) <= 18
    assert {"foes.blow", "play.consequence"} <= {
        key.split(":")[0] for key in fight.gm.latest.touched
    }


@pytest.mark.parametrize("earlier", ["bargain", "smash"])
def test_a_roll_at_a_band_in_the_first_round(fight, earlier):
    Foe.objects.filter(place="scene").update(place="gone")
    Campaign.objects.update(round=1, round_from=fight.before)
    fight.foe = add_foe(fight.gm, "3 giants", "9")
    fight.player.do("roll", fight.character, action=earlier, against=fight.foe.key, dice=[20, 1])
    assert len(queries(fight.roll)) <= 18
    assert fight.gm.latest.facts["hits"]


def test_the_sheet_after_a_roll(fight):
    fight.roll()
    assert len(queries(fight.sheet)) <= 7


def test_what_a_roll_changed_on_the_rollers_sheet(fight):
    fight.roll()
    assert len(queries(fight.sheet, since=fight.before)) <= 8


def test_the_gms_page_after_a_roll(fight):
    fight.roll()
    fight.sheet(since=fight.before)  # which comes with the roll's answer
    assert len(queries(fight.party)) <= 8


def test_what_a_roll_changed_on_the_gms_page(fight):
    fight.roll()
    fight.sheet(since=fight.before)
    assert len(queries(fight.party, since=fight.before)) <= 7
