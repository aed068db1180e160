"""Puts markup in every text, and finds it inert wherever it comes out."""

import csv
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from django.db import models

from campaigns.accounts.models import Person
from campaigns.journal.models import Entry
from campaigns.live.pages import PAGE
from campaigns.models import Campaign
from scarbook.notes.models import Version
from scarbook.table.views.screen import ROLLS
from tests.archive.files import every_page, readable
from tests.asking import Stage
from tests.seats import fresh, rolled_back

# A formula, a way out of either quote, a tag, a Markdown link and two placeholders.
MARKUP = """=xq' xq " xq ><xq>[a](/xq)%s{0}"""
# Notes may be Markdown, and so may link to a page, but to no script or picture.
NOTES = """=xq' xq " xq ></textarea><xq>\r\n[a](javascript:xq) ![a](/b) <img src=xq>\n@xq"""


class Page(HTMLParser):
    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            assert "xq" not in name, self.get_starttag_text()
            if name in ("href", "src"):
                assert not value.startswith(("/xq", "javascript:")), value
                assert (name, value) != ("src", "/b")


def check(route, response):
    """Returns whether the text is there at all."""
    body, kind = readable(response), response.get("Content-Type", "")
    assert response.status_code < 500, route
    assert response["X-Content-Type-Options"] == "nosniff"
    assert not any(re.search(r"<xq|[\r\n]| xq ", each) for each in response.headers.values()), route
    if "csv" in kind:
        for separator in ",;":
            rows = csv.reader(io.StringIO(body), delimiter=separator)
            assert not [cell for row in rows for cell in row if re.match(r"\s*[=+@]", cell)]
    elif not re.search("json|zip|image", kind):
        check_html(route, body)
    return "xq" in body.lower()


def check_html(route, html):
    live = html.lower().find("<xq")
    assert live < 0, (route, html[live - 80 : live + 20])
    assert "&amp;lt;" not in html, f"{route} escapes twice"
    if "xq" in html.lower():
        Page().feed(html)


@pytest.fixture(params=["en", "it"])
def stage(request, db):
    stage = Stage(MARKUP)
    for row in filter(None, stage.rows.values()):
        for field in map(row._meta.get_field, row.editable):
            if isinstance(field, models.CharField | models.TextField) and not field.choices:
                text = NOTES if isinstance(field, models.TextField) else MARKUP
                text = f"{MARKUP}: 50%" if field.name == "skills" else text
                route = f"edit-{row._meta.model_name}"
                check(route, stage.gm.post(route, row, field.name, value=text))
                assert "xq" in getattr(fresh(row), field.name), field
    Version.objects.update(text=NOTES)
    stage.roll = stage.rows[Entry] = fresh(stage.roll)
    Person.objects.update(language=request.param)
    stage.language = request.param
    return stage


def test_markup_is_inert_everywhere(stage):
    gm, shown, entries = stage.gm, set(), []
    asks = [
        replace(ask, headers=ask.headers | {"Accept-Language": stage.language})
        for ask in stage.asks()
        if "field" not in ask.path
    ]
    (screen,) = (ask for ask in asks if (ask.route, ask.method) == ("screen", "GET"))
    at = fresh(gm.campaign).at
    for ask in (each for each in asks if each.method == "POST"):
        with rolled_back():
            if check(ask.route, ask.send()):
                shown.add(ask.route)
            made = list(Entry.objects.filter(campaign=gm.campaign, number__gt=at))
            if any(entry.kind in ROLLS for entry in made):
                check(ask.route, screen.send())
            entries += made

    # One log of all those moves, for the cards, the recap and the CSV.
    for number, entry in enumerate(entries, at + 1):
        entry.pk, entry.number, entry.changed_at = None, number, number
        entry.by = gm.member
    for start in range(0, len(entries), PAGE):
        last = Entry.objects.bulk_create(entries[start : start + PAGE])[-1]
        Campaign.objects.update(at=last.number)
        assert check("log", gm.get("log"))
        assert check("party", gm.get("party", since=at + start))
    for ask in asks:
        if ask.method == "GET" and check(
            ask.route, replace(ask, headers={"Accept-Language": stage.language}).send()
        ):
            shown.add(ask.route)
    assert check("log-csv", gm.get("log-csv"))
    for route, page in every_page(stage.player, most=1):
        if "export" not in route and route != "log-csv":
            check_html(route, page)

    assert f'lang="{stage.language}"' in gm.get("party").text
    assert len({entry.kind for entry in entries}) > 50
    assert shown >= {"party", "sheet", "screen", "print-sheet", "print-party", "session", "join"}
    assert shown >= {"log-csv", "card", "read-stat-blocks", "preview-upload", "import-campaign"}
