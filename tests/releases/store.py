"""Plays an evening in an empty folder, and keeps its database and export for later releases."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from scarbook import folders
from scarbook.commands.opening import open_data


def store(folder):
    from django.db import connection

    from campaigns.accounts.models import Person
    from campaigns.models import Campaign
    from tests.archive.files import written
    from tests.releases.evening import play

    gm = play()
    Campaign.objects.update(invite="not-a-secret", screen="not-a-secret")
    Person.objects.update(password="", device_salt="not-a-secret")
    folder.mkdir(exist_ok=True)
    (folder / "campaign.zip").write_bytes(written(gm))
    database = folder / "scarbook.sqlite3"
    database.unlink(missing_ok=True)
    connection.cursor().execute("VACUUM INTO %s", [str(database)])
    connection.close()
    with closing(sqlite3.connect(database)) as copy:
        copy.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=1024; VACUUM")


if __name__ == "__main__":
    here = Path(__file__).parent
    release = here / ".".join(folders.version().split(".")[:2])
    with tempfile.TemporaryDirectory() as data:
        open_data(Path(data))
        store(release)
    print(f"Stored {release}")
