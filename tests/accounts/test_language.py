import re

import pytest
from django.conf import settings
from django.db import connection
from django.test import override_settings
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.accounts.models import Person
from tests.forms import hidden_fields
from tests.routes import IN_CAMPAIGN
from tests.scarbook.test_access import address  # noqa: F401 - a fixture
from tests.seats import Seat, fresh, text

ITALIAN = {"Accept-Language": "it-IT,it;q=0.9,en;q=0.8"}
# What a program reads, rather than a person.
FIGURES = re.compile(
    r"""\s(?:value|min|max|step|width|height|[cd]?[xy][12]?|r|d|points|viewBox|href|hx-\w+"""
    r"""|data-(?:at|base|member)|aria-value\w+)="[^"]*\d[^"]*\""""
)


def choose(client, language, **more):
    return client.post(reverse("language"), {"language": language, **more})


def spoken(client, route="rules", headers=None):
    return client.get(reverse(route), headers=headers)["Content-Language"]


def test_the_browser_decides_until_a_person_does(pia):
    assert [spoken(pia.client, "home", each) for each in (None, ITALIAN)] == ["en", "it"]
    choose(pia.client, "en")
    assert spoken(pia.client, "home", ITALIAN) == spoken(pia.client, "rules", ITALIAN) == "en"
    choose(pia.client, "")
    assert spoken(pia.client, "home", ITALIAN) == spoken(pia.client, "rules", ITALIAN) == "it"


def test_a_choice_follows_a_person_to_their_other_devices(pia):
    laptop = Seat(pia.member).client
    for language, read in [("it", "it"), ("", "en")]:
        choose(pia.client, language)
        assert spoken(laptop, "home") == spoken(laptop, "rules") == read


def test_a_choice_on_the_invite_is_kept_after_joining(client, campaign):
    invite = reverse("join", args=[campaign.invite])
    assert 'value="it"' in client.get(invite).text
    assert choose(client, "it", next=invite).url == invite
    assert "Hai un invito a giocare" in text(client.get(invite))
    assert "Nome del personaggio" in text(client.post(invite, {"name": "Ada"}, follow=True))
    assert Person.objects.get(name="Ada").language == "it"


@pytest.mark.parametrize("back", ["//elsewhere.test/", "https://elsewhere.test/", "rules", "/\n"])
def test_a_bad_choice_follows_the_browser_and_stays_on_this_server(pia, back):
    assert choose(pia.client, "klingon\0", next=back).url in (reverse("start"), "/%0A")
    assert fresh(pia.member.person).language == ""


def test_a_choice_costs_no_query(pia, hedda):
    def queries(url):
        pia.client.get(url)
        with CaptureQueriesContext(connection) as made:
            pia.client.get(url)
        return len(made)

    urls = [pia.url("sheet", hedda), reverse("rules"), reverse("healthz")]
    choose(pia.client, "it")
    with_choice = list(map(queries, urls))
    without = [each for each in settings.MIDDLEWARE if "OwnLanguage" not in each]
    with override_settings(MIDDLEWARE=without):
        pia.client = Seat(pia.member).client
        assert list(map(queries, urls)) == with_choice


def test_each_reads_the_same_log_in_their_own_language(gm, pia, hedda):
    pia.fail_a_roll(hedda, words="Kick the door")
    pia.do("prepare", hedda, tradition="arcane", name="sleep")
    choose(pia.client, "it")
    pia.do("mark-stress", hedda)
    english, italian = gm.read("log"), pia.read("log")
    for theirs, hers in [
        ("Smash against nature", "Spaccare contro natura"),
        ("Hedda prepares Sleep", "Hedda prepara Sonno"),
        ("Hedda marks 1 stress: 3 left", "Hedda segna 1 stress: ne restano 3"),
    ]:
        assert (theirs in english, hers in italian) == (True, True)
        assert (hers in english, theirs in italian) == (False, False)
    assert "Kick the door" in english
    assert "Kick the door" in italian


def test_refusals_are_in_italian(pia, hedda):
    choose(pia.client, "it")
    assert "Qui non ci sono dadi" in pia.refusal("throw", text="7")
    assert "Una stanza vuota" in text(pia.client.get("/nowhere/"))


def test_every_page_renders_in_italian_with_the_same_figures(address, gm, hedda):  # noqa: F811
    """A decimal comma or a thousands point would break a form or a drawing."""
    gm.edit(hedda, "xp", 12345)
    gm.edit(hedda, "gp", 1234)
    public = ["rules", "odds", "blank-sheet", "sign-in", "home", "account", "import-campaign"]
    public += ["delete-account"]
    urls = [address(route) for route in IN_CAMPAIGN if not route[1].posted]
    for url in [*urls, *map(reverse, public)]:
        english, italian = gm.client.get(url), gm.client.get(url, headers=ITALIAN)
        assert italian.status_code == english.status_code < 500, url
        assert italian["Content-Language"] == "it", url
        if italian["Content-Type"].startswith("text/html"):
            assert figures(italian) == figures(english), url
            assert not re.search(r"%\(\w+\)|%%", italian.text), url


def figures(response):
    page = re.sub(r'name="(csrfmiddlewaretoken|once)" value="[\w-]+"', "", response.text)
    return sorted(FIGURES.findall(page))


def test_a_choice_after_a_refused_name_returns_to_the_invite(client, campaign):
    invite = reverse("join", args=[campaign.invite])
    refused = client.post(invite, {"name": " "})
    assert choose(client, "it", **hidden_fields(refused.text, "Italiano")).url == invite


def test_a_choice_on_a_page_that_no_address_shows_leads_to_the_start(pia):
    page = pia.client.post(reverse("another-device"))
    assert choose(pia.client, "it", **hidden_fields(page.text, "Italiano")).url == "/start/"
