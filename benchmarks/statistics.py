"""The statistics page of a campaign whose log is the demo's, repeated to 100,000 entries.

Run with `.venv/bin/python -m benchmarks.statistics`.
"""

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from scarbook.cli import open_data

ENTRIES = 100_000


def lengthen(campaign):
    from journal.models import Entry

    played = list(Entry.objects.filter(campaign=campaign, in_play=True).values())
    copies = enumerate(islice(cycle(played), ENTRIES - campaign.at), campaign.at + 1)
    Entry.objects.bulk_create(
        Entry(**values | {"id": None, "number": number, "request_key": None})
        for number, values in copies
    )
    campaign.at = ENTRIES
    campaign.save()


def measure():
    from django.test import Client
    from django.urls import reverse

    from campaigns.models import Campaign
    from scarbook import demo, server

    server.prepare()
    people = demo.demo_people()
    campaign = Campaign.objects.get()
    lengthen(campaign)
    for role, person in people.items():
        client = Client()
        client.force_login(person)
        times = []
        for _ in range(3):
            started = time.perf_counter()
            assert client.get(reverse("statistics", args=[campaign.pk])).status_code == 200
            times.append(time.perf_counter() - started)
        print(f"{role}: {sorted(times)[1]:.2f} s, the median of 3")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        open_data(Path(folder))
        measure()
