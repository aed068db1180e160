"""What a Django developer would do in a region gives the right result, or a loud error."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns.accounts.models import Tally
from campaigns.journal.models import Entry
from campaigns.live.regions import Region, draw
from scarbook.play.party import load_lines
from tests.fights import add_foe
from tests.seats import fresh


class Trial(Region):
    template = "trial.html"

    def load(self, rows):
        load_lines(rows, ["wounds"])

    def context(self, row):
        return {"tallies": Tally.objects.all(), "party": self.reader.campaign.characters}


class Recent(Region):
    template = "trial.html"

    def context(self, row):
        entries = Entry.visible_to(self.reader)
        return {"recent": entries.filter(number__gt=entries.count() - 2)[:1]}


@pytest.fixture
def shown(settings, gm, hedda):
    def show(source, kind=Trial):
        files = {"trial.html": f'<p id="trial">{source}</p>'}
        (engine,) = usual
        loaders = [("django.template.loaders.locmem.Loader", files), *engine["OPTIONS"]["loaders"]]
        settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"loaders": loaders}}]
        # With related rows at hand, as a view may have them.
        row = type(hedda).objects.select_related("owner__person").prefetch_related("items")
        (drawn,) = draw(kind, fresh(gm.member), [row.get(pk=hedda.pk)])
        return drawn.html.removeprefix('<p id="trial">').removesuffix("</p>")

    usual = settings.TEMPLATES
    return show


@pytest.mark.parametrize(
    ("source", "change"),
    [
        ("{{ character.gp }}", lambda gm, own, other: gm.edit(own, "gp", "+5")),
        (
            "{{ character.lines.wounds|length }}",
            lambda gm, own, other: gm.do("add-wound", own, severity="minor"),
        ),
        (
            "{{ character.items.all|length }}",
            lambda gm, own, other: gm.do("add-item", own, name="Rope"),
        ),
        (
            "{{ party.last.wounds.count }}",
            lambda gm, own, other: gm.do("add-wound", other, severity="minor"),
        ),
        ("{{ party.last.stress }}", lambda gm, own, other: gm.do("mark-stress", other)),
        ("{{ campaign.round }}", lambda gm, own, other: gm.do("next-round")),
        (
            "{{ character.owner.real_dice }}",
            lambda gm, own, other: gm.edit(own.owner, "real_dice", "true"),
        ),
    ],
)
def test_one_more_value_in_a_region_is_never_stale(shown, gm, hedda, nettle, source, change):
    add_foe(gm, "Ogre", "4")
    before = shown(source)
    change(gm, hedda, nettle)
    assert shown(source) != before


def test_an_unchanged_region_costs_no_query(shown, gm, nettle, django_assert_num_queries):
    gm.do("start-session")
    shown("{{ character.lines.wounds|length }}")
    gm.do("add-wound", nettle, severity="minor")
    with django_assert_num_queries(4):  # the fixture's own
        assert shown("anything else") == "0"


def test_arithmetic_and_slices_in_a_query_give_the_right_rows(shown, gm):
    for number in (1, 2, 3):
        gm.do("remark", text="Onward")
        assert shown("{% for each in recent %}{{ each.number }}{% endfor %}", Recent) == str(number)


@pytest.mark.parametrize("source", ["{{ request.user.name }}", "{{ tallies.count }}"])
def test_what_no_stamp_covers_is_an_error(shown, source):
    with pytest.raises(ImproperlyConfigured):
        shown(source)
