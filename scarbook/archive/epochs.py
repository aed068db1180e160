import sqlite3
from contextlib import closing
from pathlib import Path

from campaigns.accounts.models import new_token


def renew(snapshot: Path) -> None:
    """See `Campaign.epoch`. A backup that is too old to have one gets it from its migration."""
    with closing(sqlite3.connect(snapshot)) as database, database:
        columns = database.execute("SELECT name FROM pragma_table_info('campaigns_campaign')")
        if ("epoch",) in columns.fetchall():
            database.execute("UPDATE campaigns_campaign SET epoch = ?", [new_token()])
