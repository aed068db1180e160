"""Migrates a data folder, undoes its log from the end, and prints how things stood at each step."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

from scarbook.commands.opening import open_data

if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        open_data(Path(sys.argv[1]))

    from django.utils import timezone

    from campaigns.journal import undo
    from campaigns.journal.dependants import Dependants
    from campaigns.journal.models import Entry
    from campaigns.journal.moves import moving
    from campaigns.models import Member
    from foes.models import Clash
    from scarbook.treasure.moves.awards import Due
    from sheets.models import Act, Character, Receipt

    gm, steps = Member.objects.get(is_gm=True), []
    Entry.objects.update(at=timezone.now())
    skipped = ["undo", "redo", "screen_linked"]  # a stored release has its screen's link replaced
    for entry in list(Entry.objects.filter(undone=False).exclude(kind__in=skipped)):
        if entry.can_be_undone:
            with moving(gm) as move:
                undo.undo(move, entry, Dependants(entry))
            sheets = {each.name: [each.martial, each.xp_bonus] for each in Character.objects.all()}
            rows = [each.objects.count() for each in (Act, Clash, Receipt)]
            due = Due(gm).amounts
            steps.append({"kind": entry.kind, "due": due, "sheets": sheets, "rows": rows})
    print(json.dumps(steps))
