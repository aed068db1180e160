"""Work out as rows what 0.1 and 0.2 read from the log, and bring their trails up to date."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

from campaigns.releases import state

Values = dict[str, Any]

COLUMNS = ("id", "number", "kind", "about", "secret", "touched", "facts", "gm_facts")
LINKS = ("character", "spell", "item", "trauma", "protection", "foe", "figure", "wound")
SUBJECTS = ("sheets.character:", "foes.figure:", "sheets.item:")
PLAY_BETWEEN_SESSIONS = ("new_day", "tended", "treated", "healed", "item_used", "fight_ended")
BATCH = 500


def stored(values: Values | None, campaign: int) -> Values | None:
    """Name a row's columns as the database and its trails do."""
    if values is None:
        return None
    named = {f"{name}_id" if name in LINKS else name: each for name, each in values.items()}
    return named | {"campaign_id": campaign} if "origin" in values else named


def in_order(log: Any, *columns: str) -> Iterator[Values]:
    after = -1
    while batch := list(log.filter(number__gt=after).order_by("number").values(*columns)[:BATCH]):
        yield from batch
        after = batch[-1]["number"]


def upgrade_campaign(apps: Any, campaign: Values) -> None:
    pk = campaign["id"]

    def rows_of(label: str) -> Any:
        return apps.get_model(label).objects.filter(campaign=pk)

    log = rows_of("journal.entry")
    known = {
        f"{label}:{row['id']}": row
        for label, columns in state.READ.items()
        for row in rows_of(label).values("id", *columns)
    }
    undoings = log.filter(kind__in=["undo", "redo"]).values_list("facts__undoes", flat=True)
    replay, steps = state.Replay(campaign, known, undoings), {}
    undoable = set(log.filter(trail__isnull=False).values_list("pk", flat=True))
    for entry in in_order(log, *COLUMNS):
        old = state.Old(entry)
        played = replay.play(old)
        if entry["id"] in undoable:
            steps[entry["id"]] = played
        if links := old.links():
            log.filter(pk=entry["id"]).update(links=links)

    campaigns = apps.get_model("campaigns.campaign").objects
    campaigns.filter(pk=pk).update(**replay.rows.pop(state.CAMPAIGN, {"day_from": 0}))
    for entry in in_order(log.filter(kind__in=["rolled_up", "typed_in"]), *COLUMNS, "by"):
        made = state.Old(entry).first("sheets.character")
        rows_of("sheets.character").filter(pk=made).update(maker=entry["by"])

    # Those that only an undo would bring back are made too, to reserve their ids.
    gone = {key: was for own in steps.values() for key, was, now in own if was and now is None}
    standing = log.filter(kind__in=state.PLAIN_KINDS, undone=False)
    plain = state.plain_columns(map(state.Old, in_order(standing, *COLUMNS)))
    new: dict[str, dict[str, Any]] = defaultdict(dict)
    for key, values in (*(gone | replay.rows).items(), *plain.items()):
        label = key.partition(":")[0]
        if label in state.MADE:
            new[label][key] = apps.get_model(label)(**stored(values, pk) or {})
        else:
            rows_of(label).filter(pk=state.pk_of(key)).update(**stored(values, pk) or {})
    keys = {state.CAMPAIGN: f"campaigns.campaign:{pk}"}
    for label, rows in new.items():
        rows_of(label).bulk_create([rows[key] for key in sorted(rows, key=state.pk_of)], BATCH)
        keys |= {key: f"{label}:{row.pk}" for key, row in rows.items()}
        for key in rows.keys() - replay.rows.keys():
            rows_of(label).filter(pk=rows[key].pk).delete()

    plays: dict[int, list[str]] = {}
    columns = ("id", "number", "kind", "in_play", "facts", "trail")
    for entry in in_order(log.filter(trail__isnull=False), *columns):
        own = [(keys.get(k, k), stored(a, pk), stored(b, pk)) for k, a, b in steps[entry["id"]]]
        log.filter(pk=entry["id"]).update(trail=upgraded_trail(entry, own, plays))


def upgraded_trail(entry: Values, steps: list[Any], plays: dict[int, list[str]]) -> Values:
    trail: Values = entry["trail"]
    claims, needs = {*trail["claims"], *trail.pop("guards", ())}, set(trail["needs"])
    trail.pop("rests_on", None)
    claims |= {each.replace(":classes", ":xp") for each in claims}
    if entry["in_play"] or entry["kind"] in PLAY_BETWEEN_SESSIONS:
        own = [f"{key}:play" for key in needs if key.startswith(SUBJECTS)]
    else:
        own = [
            each for number in entry["facts"].get("undoes", ()) for each in plays.get(number, ())
        ]
    plays[entry["number"]] = own
    for key, before, after in steps:
        needs.add(key)
        claims |= {f"{key}:{name}" for name in after} if before and after else {key}
    # A step must come while its row exists, and that row's character.
    made = {key for key, before, _after in trail["steps"] if before is None}
    early: list[Any] = []
    late: list[Any] = []
    for step in steps:
        is_new_kind = step[0].partition(":")[0] in state.MADE
        is_early = entry["kind"] in ("amended", "undo") if is_new_kind else step[0] not in made
        (early if is_early else late).append(step)
    trail["steps"] = [*early, *trail["steps"], *late]
    return trail | {"claims": sorted(claims.union(own)), "needs": sorted(needs)}


def upgrade(apps: Any, schema_editor: object) -> None:
    columns = ("id", "round", "round_from", "foes_from_numbers")
    for campaign in list(apps.get_model("campaigns", "Campaign").objects.values(*columns)):
        upgrade_campaign(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_state_in_rows"),
        ("journal", "0003_state_in_rows"),
        ("foes", "0004_state_in_rows"),
        ("expedition", "0002_state_in_rows"),
        ("notes", "0003_state_in_rows"),
        ("play", "0004_state_in_rows"),
        ("sheets", "0007_state_in_rows"),
        ("ledger", "0002_from_the_log"),
    ]

    operations = [migrations.RunPython(upgrade)]
