"""Migrates the data folder that it is given, opens its pages and saves its export there."""

import sys
from pathlib import Path

from scarbook.commands.opening import open_data

if __name__ == "__main__":
    open_data(Path(sys.argv[1]))

    from django.test import override_settings

    from campaigns.models import Member
    from tests.archive.files import UNWORDED, every_page
    from tests.seats import Seat

    plain = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
    with override_settings(STORAGES=plain):
        gm = Seat(Member.objects.get(is_gm=True))
        Path(sys.argv[1], "export").write_bytes(gm.get("export-campaign").getvalue())
        assert not [name for name, page in every_page(gm, most=3) if UNWORDED in page]
