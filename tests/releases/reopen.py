"""Migrates the data folder that it is given, opens its pages and prints its export."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

from scarbook.commands.opening import open_data

if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # it tells of the backup before an upgrade
        open_data(Path(sys.argv[1]))

    from django.test import override_settings

    from campaigns.models import Member
    from tests.archive.files import UNWORDED, every_page, exported
    from tests.seats import Seat

    plain = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
    with override_settings(STORAGES=plain):
        gm = Seat(Member.objects.get(is_gm=True))
        print(json.dumps(exported(gm)))
        assert not [name for name, page in every_page(gm, most=3) if UNWORDED in page]
