"""Migrates the folder of the campaign that was stored in mid-round, and plays on in it."""

import sys
from pathlib import Path

from scarbook.commands.opening import open_data

if __name__ == "__main__":
    open_data(Path(sys.argv[1]))

    from django.test import override_settings
    from django.utils import timezone

    from campaigns.journal.models import Entry
    from campaigns.models import Member
    from tests.releases import mid_round
    from tests.seats import Seat

    Entry.objects.update(at=timezone.now())  # undo lasts only a month
    plain = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
    with override_settings(STORAGES=plain, DICE="tests.dice.loaded_dice"):
        gm = Seat(Member.objects.get(is_gm=True))
        mid_round.check_state(gm)
        mid_round.check_correction(gm)
        mid_round.check_undo(gm)
        mid_round.check_later_moves(gm)
