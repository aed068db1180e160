"""Release 0.1 stored Martial and the XP bonus outright, and who played whom only in the log."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from rules.actions import Action
from rules.bx.classes import CLASSES, NORMAL_HUMAN

FIELDS = {"martial": "martial_override", "xp_bonus": "xp_bonus_override"}
Values = dict[str, Any]


def overrides(sheet: Values, martial_codes: set[str]) -> Values:
    keys = [each["class"] for each in sheet["classes"]] or [NORMAL_HUMAN.key]
    held = [CLASSES.get(key, NORMAL_HUMAN) for key in keys]
    usual = {
        "martial": any(each.martial for each in held) or not martial_codes.isdisjoint(keys),
        "xp_bonus": held[0].bonus_for({action: sheet[action] for action in Action}),
    }
    return {field: None if sheet[n] == usual[n] else sheet[n] for n, field in FIELDS.items()}


def rewrite(trail: Values, sheets: dict[str, Values], martial_codes: set[str]) -> None:
    """`sheets` are as the move left them, and are wound back to before it."""
    for key, before, after in reversed(trail["steps"]):
        if not key.startswith("sheets.character:"):
            continue
        later = sheets.pop(key, None) or (after if before is None else None)
        earlier = before if after is None else later and before and later | before
        if earlier:
            sheets[key] = dict(earlier)
        was, now = (overrides(each, martial_codes) if each else {} for each in (earlier, later))
        changed = [field for field in FIELDS.values() if was.get(field) != now.get(field)]
        for values, then in ((before, was), (after, now)):
            if values is not None:
                for name in FIELDS:
                    values.pop(name, None)
                values.update({field: then[field] for field in changed})
        trail["claims"] += [f"{key}:{field}" for field in changed]


def keep_only_overrides(apps: Any, campaign: int) -> None:
    characters = apps.get_model("sheets", "Character").objects.filter(campaign=campaign)
    own = apps.get_model("sheets", "HouseClass").objects.filter(campaign=campaign, martial=True)
    martial_codes, sheets = set(own.values_list("code", flat=True)), {}
    for row in list(characters.values()):
        sheet = row | {name: row[field] for name, field in FIELDS.items()}
        sheets[f"sheets.character:{row['id']}"] = sheet
        characters.filter(pk=row["id"]).update(**overrides(sheet, martial_codes))
    log = apps.get_model("journal", "Entry").objects.filter(campaign=campaign)
    for pk in list(
        log.filter(trail__isnull=False).order_by("-number").values_list("pk", flat=True)
    ):
        kind, facts, trail = log.values_list("kind", "facts", "trail").get(pk=pk)
        keys = {key for key, *_ in trail["steps"] if key.startswith("sheets.character:")}
        if keys:
            rewrite(trail, sheets, martial_codes)
            if kind == "class" and facts.get("gained", 0) > 0:
                trail["rests_on"] = [f"{key}:xp" for key in keys]
            log.filter(pk=pk).update(trail=trail)


def name_former_players(apps: Any, campaign: int) -> None:
    """The import's entry lists characters by name, in the order of their rows."""
    log = apps.get_model("journal", "Entry").objects.filter(campaign=campaign)
    arrival = log.filter(kind="campaign_imported").order_by("-number").first()
    players = defaultdict(list)
    for each in arrival.facts["players"] if arrival else ():
        players[each["who"]].append(each["player"])
    characters = apps.get_model("sheets", "Character").objects.filter(campaign=campaign)
    for name, listed in players.items():
        for character, player in zip(
            characters.filter(name=name).order_by("pk"), listed, strict=False
        ):
            characters.filter(pk=character.pk).update(former_player=player)


def upgrade(apps: Any, schema_editor: object) -> None:
    for campaign in list(
        apps.get_model("campaigns", "Campaign").objects.values_list("pk", flat=True)
    ):
        keep_only_overrides(apps, campaign)
        name_former_players(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_overrides"), ("journal", "0001_initial")]

    operations = [migrations.RunPython(upgrade)]
