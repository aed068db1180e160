"""A party with more written on it than paper holds."""

from rules import wounds
from rules.bx.spells import ARCANE
from sheets.models import Character

PHRASE = "Flinches at the sound of running water ever since the night in the flooded crypt " * 2


def crowd(campaign_id, size=12, items=40):
    for number in range(size):
        character = Character.objects.create(
            campaign_id=campaign_id,
            name=f"{number} Massimiliana Wolfram-Montefeltro of the Western Marshes",
            classes=[{"class": "magic-user", "level": 36}, {"class": "thief", "level": 14}],
            stress_boxes=22,
            stress=13,
            xp=999_999_999,
            gp=999_999_999,
            look=PHRASE * 2,
            trade=PHRASE[:80],
            languages=PHRASE,
            alignment="chaotic",
            notes=f"{PHRASE}\n" * 50,
        )
        mine = {"campaign_id": campaign_id}
        character.protections.create(weight="heavy", uses=3, spent=1, **mine)
        for box, severity in enumerate(wounds.BOXES):
            character.wounds.create(box=box, severity=severity, words=PHRASE[:50], origin=1, **mine)
        for length in range(30, 121, 10):
            character.traumas.create(source="stress", words=PHRASE[:length], origin=1, **mine)
    for n in range(items):
        character.items.create(name=f"Jar {n}", description=PHRASE[: n * 3], quantity=n, **mine)
    for place, spell in enumerate(ARCANE):
        formula = {"name": spell.key, "level": spell.level, "tradition": "arcane", **mine}
        character.spells.create(in_book=True, **formula)
        if place % 4 == 0:
            character.spells.create(spent=place % 3 == 0, **formula)
    return character
