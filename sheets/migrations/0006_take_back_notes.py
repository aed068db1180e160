"""Move the notes that release 0.2 published with an item back to where only GMs see them."""

from typing import Any

from django.db import migrations

from campaigns.releases.revealed_notes import REVEAL, RevealedNotes

COLUMNS = ("kind", "facts", "gm_facts", "touched", "undone")


def repair(apps: Any, campaign: int) -> None:
    log = apps.get_model("journal", "Entry").objects.filter(campaign=campaign)
    told = RevealedNotes(log.filter(kind=REVEAL).order_by("number").values(*COLUMNS))
    if not told.notes:
        return
    items = apps.get_model("sheets", "Item").objects.filter(campaign=campaign)
    for item in list(items.values("pk", "name", "description", "gm_note")):
        items.filter(pk=item["pk"]).update(**told.item(f"sheets.item:{item['pk']}", item))
    for pk in list(log.filter(touched__icontains="sheets.item:").values_list("pk", flat=True)):
        entry = log.values(*COLUMNS, "trail").get(pk=pk)
        repaired = told.entry(entry)
        if trail := entry["trail"]:
            steps = [[key, told.step(key, a), told.step(key, b)] for key, a, b in trail["steps"]]
            repaired["trail"] = trail | {"steps": steps}
        if entry | repaired != entry:
            log.filter(pk=pk).update(**repaired)


def upgrade(apps: Any, schema_editor: object) -> None:
    reveals = apps.get_model("journal", "Entry").objects.filter(kind=REVEAL).order_by()
    for campaign in list(reveals.values_list("campaign", flat=True).distinct()):
        repair(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_wordings"), ("sheets", "0005_stacks")]

    operations = [migrations.RunPython(upgrade)]
