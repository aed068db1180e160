"""The XP that was due in release 0.1, and the steps that let its entries be undone as before."""

from typing import Any

from django.db import migrations

from campaigns.releases import ledger as from_log

Values = dict[str, Any]


def fill_ledger(apps: Any, campaign: int) -> None:
    lines = apps.get_model("ledger", "Earning").objects
    log = apps.get_model("journal", "Entry").objects.filter(campaign=campaign)
    columns = ("id", "number", "kind", "facts", "gm_facts", "undone", "touched")
    entries = {
        f"journal.entry:{entry['id']}": entry
        for entry in log.filter(kind__in=from_log.KINDS).values(*columns)
    }
    items = apps.get_model("sheets", "Item").objects.filter(campaign=campaign)
    finds = from_log.finds_of_items(entries.values())
    for item in [each for each in items if each.pk in finds]:
        items.filter(pk=item.pk).update(find_origin=finds[item.pk], counted_worth=item.worth)

    pks: dict[int, int] = {}

    def key_of(line: Values) -> str:
        if line["origin"] not in pks:
            pks[line["origin"]] = lines.create(campaign_id=campaign, **line).pk
        return f"ledger.earning:{pks[line['origin']]}"

    later = due_now = from_log.due(entries.values())
    for line in due_now.values():
        key_of(line)
    # The log is wound back, and each entry gets the steps by which it changed what was due.
    undoable = log.filter(kind__in=[*from_log.KINDS, "undo", "redo"], trail__isnull=False)
    for pk in list(undoable.order_by("-number").values_list("pk", flat=True)):
        trail = log.values_list("trail", flat=True).get(pk=pk)
        entries.pop(f"journal.entry:{pk}", None)
        for key, before, _after in reversed(trail["steps"]):
            if key in entries and before and "undone" in before:
                entries[key]["undone"] = before["undone"]
        earlier = from_log.due(entries.values())
        if changed := sorted(earlier.keys() ^ later.keys()):
            for number in changed:
                line = (earlier | later)[number]
                key, values = key_of(line), line | {"campaign_id": campaign}
                trail["steps"].append(
                    [key, *((None, values) if number in later else (values, None))]
                )
                trail["claims"].append(key)
                trail["needs"].append(key)
            log.filter(pk=pk).update(trail=trail)
        later = earlier
    # Those that only an undo would bring back were made to reserve their ids.
    for number in pks.keys() - due_now.keys():
        lines.filter(pk=pks[number]).delete()


def upgrade(apps: Any, schema_editor: object) -> None:
    for campaign in list(
        apps.get_model("campaigns", "Campaign").objects.values_list("pk", flat=True)
    ):
        fill_ledger(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0001_initial"), ("sheets", "0003_keep_only_overrides")]

    operations = [migrations.RunPython(upgrade)]
