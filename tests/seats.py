"""A person at the table, who acts only through real requests."""

import re
from contextlib import contextmanager
from html import unescape

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.journal.models import Entry, GameSession
from campaigns.journal.trail import stored_values
from campaigns.models import CampaignRow
from tests import dice as loaded
from tests.caches import empty_caches


def text(response):
    """What a person would read."""
    return " ".join(unescape(strip_tags(re.sub(r"<br>", " ", response.text))).split())


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def contents():
    """Every row that a move can change."""
    models = [m for m in apps.get_models() if issubclass(m, CampaignRow)]
    rows = (row for m in models if m not in (Entry, GameSession) for row in m.objects.all())
    return {row.key: stored_values(row) for row in rows}


@contextmanager
def rolled_back():
    """Yields a list that gathers the statements that write."""
    writes = []

    def watch(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(watch):
        yield writes
        transaction.set_rollback(True)
    if writes:
        empty_caches()  # its entries' numbers will be used again


class Seat:
    def __init__(self, member):
        self.member = member
        self.campaign = member.campaign
        self.client = Client()
        self.client.force_login(member.person)

    def url(self, name, *arguments):
        return reverse(name, args=[self.campaign.pk, *(getattr(a, "pk", a) for a in arguments)])

    def get(self, route, /, *arguments, **query):
        return self.client.get(self.url(route, *arguments), query)

    def read(self, route, /, *arguments, **query):
        response = self.get(route, *arguments, **query)
        assert response.status_code == 200, text(response)
        return text(response)

    def post(self, route, /, *arguments, dice=(), key=None, **data):
        loaded.load(dice)
        headers = {"HX-Request": "true", **({"Idempotency-Key": key} if key else {})}
        return self.client.post(self.url(route, *arguments), data, headers=headers)

    def do(self, route, /, *arguments, **data):
        """Make a move that must succeed."""
        response = self.post(route, *arguments, **data)
        assert "Scarbook-Moved" in response, response.text
        return response

    def refusal(self, route, /, *arguments, **data):
        """Make a move that must be refused and change nothing; returns the message."""
        before = contents(), Entry.objects.count()
        response = self.post(route, *arguments, **data)
        assert 400 <= response.status_code < 500
        assert (contents(), Entry.objects.count()) == before
        return response.json()["message"]

    def edit(self, row, field, value, **more):
        return self.do(f"edit-{row._meta.model_name}", row, field, value=value, **more)

    def fail_a_roll(self, character, **more):
        """Returns the consequence that it opens."""
        self.do("roll", character, **{"action": "smash", "dice": [20, 20], **more})
        return character.consequences.last()

    @property
    def latest(self):
        return Entry.objects.filter(campaign=self.campaign).first()

    def undo(self, entry=None, **more):
        return self.do("undo", entry or self.latest, **more)
