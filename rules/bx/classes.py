"""The seven classes, and the normal human."""

from rules.actions import Action
from rules.classes import CharacterClass, prime_requisite
from rules.magic import Tradition
from rules.skills import Skill

# fmt: off
CLERIC = CharacterClass(
    "cleric",
    hit_die=6,
    xp=(0, 1_500, 3_000, 6_000, 12_000, 25_000, 50_000, 100_000, 200_000, 300_000, 400_000,
        500_000, 600_000, 700_000),
    saves={
        1: (11, 14, 16, 12, 15),
        5: (9, 12, 14, 10, 12),
        9: (6, 9, 11, 7, 9),
        13: (3, 7, 8, 5, 7),
    },
    tradition=Tradition.DIVINE,
    slots=((), (1,), (2,), (2, 1), (2, 2), (2, 2, 1, 1), (2, 2, 2, 1, 1), (3, 3, 2, 2, 1),
           (3, 3, 3, 2, 2), (4, 4, 3, 3, 2), (4, 4, 4, 3, 3), (5, 5, 4, 4, 3),
           (5, 5, 5, 4, 4), (6, 5, 5, 5, 4)),
    turns_undead=True,
    xp_bonus=prime_requisite("wis"),
    traits=("divine-magic", "blunt-arms"),
)
DWARF = CharacterClass(
    "dwarf",
    hit_die=8,
    martial=True,
    xp=(0, 2_200, 4_400, 8_800, 17_000, 35_000, 70_000, 140_000, 270_000, 400_000, 530_000,
        660_000),
    saves={
        1: (8, 10, 13, 9, 12),
        4: (6, 8, 10, 7, 10),
        7: (4, 6, 7, 5, 8),
        10: (2, 4, 4, 3, 6),
    },
    skills=(
        Skill("construction", 6, (2,), Action.LORE),
        Skill("room-traps", 6, (2,), Action.LORE),
        Skill("listen", 6, (2,)),
    ),
    xp_bonus=prime_requisite("str"),
    minimums={"con": 9},
    languages=("dwarvish", "gnomish", "goblin", "kobold"),
    traits=("infravision", "short-arms"),
)
ELF = CharacterClass(
    "elf",
    hit_die=6,
    xp=(0, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000, 250_000, 400_000, 600_000),
    saves={
        1: (12, 13, 15, 13, 15),
        4: (10, 11, 13, 11, 12),
        7: (8, 9, 10, 9, 10),
        10: (6, 8, 8, 7, 8),
    },
    tradition=Tradition.ARCANE,
    slots=((1,), (2,), (2, 1), (2, 2), (2, 2, 1), (2, 2, 2), (3, 2, 2, 1), (3, 3, 2, 2),
           (3, 3, 3, 2, 1), (3, 3, 3, 3, 2)),
    skills=(
        Skill("secret-doors", 6, (2,), Action.LORE),
        Skill("listen", 6, (2,)),
    ),
    xp_bonus=((10, {"int": 16, "str": 13}), (5, {"int": 13, "str": 13})),
    minimums={"int": 9},
    languages=("elvish", "gnoll", "hobgoblin", "orcish"),
    traits=("infravision", "ghoul-proof", "arcane-magic", "any-arms"),
)
FIGHTER = CharacterClass(
    "fighter",
    hit_die=8,
    martial=True,
    xp=(0, 2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000, 240_000, 360_000, 480_000,
        600_000, 720_000, 840_000),
    saves={
        1: (12, 14, 15, 13, 16),
        4: (10, 12, 13, 11, 14),
        7: (8, 10, 10, 9, 12),
        10: (6, 8, 8, 7, 10),
        13: (4, 6, 5, 5, 8),
    },
    xp_bonus=prime_requisite("str"),
    traits=("any-arms",),
)
HALFLING = CharacterClass(
    "halfling",
    hit_die=6,
    xp=(0, 2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000),
    saves={
        1: (8, 10, 13, 9, 12),
        4: (6, 8, 10, 7, 10),
        7: (4, 6, 7, 5, 8),
    },
    skills=(
        Skill("hide-woods", 100, (90,)),
        Skill("hide-dungeon", 6, (2,)),
        Skill("listen", 6, (2,)),
    ),
    xp_bonus=((10, {"dex": 13, "str": 13}), (5, {"dex": 13}), (5, {"str": 13})),
    minimums={"con": 9, "dex": 9},
    languages=("halfling",),
    traits=("small-target", "keen-aim", "short-arms"),
)
MAGIC_USER = CharacterClass(
    "magic-user",
    hit_die=4,
    xp=(0, 2_500, 5_000, 10_000, 20_000, 40_000, 80_000, 150_000, 300_000, 450_000, 600_000,
        750_000, 900_000, 1_050_000),
    saves={
        1: (13, 13, 16, 14, 15),
        6: (11, 11, 14, 12, 12),
        11: (8, 8, 11, 9, 8),
    },
    tradition=Tradition.ARCANE,
    slots=((1,), (2,), (2, 1), (2, 2), (2, 2, 1), (2, 2, 2), (3, 2, 2, 1), (3, 3, 2, 2),
           (3, 3, 3, 2, 1), (3, 3, 3, 3, 2), (4, 3, 3, 3, 2, 1), (4, 4, 3, 3, 3, 2),
           (4, 4, 4, 3, 3, 3), (4, 4, 4, 4, 3, 3)),
    xp_bonus=prime_requisite("int"),
    traits=("arcane-magic", "dagger-arms"),
)
THIEF = CharacterClass(
    "thief",
    hit_die=4,
    xp=(0, 1_200, 2_400, 4_800, 9_600, 20_000, 40_000, 80_000, 160_000, 280_000, 400_000,
        520_000, 640_000, 760_000),
    saves={
        1: (13, 13, 16, 14, 15),
        5: (12, 11, 14, 13, 13),
        9: (10, 9, 12, 11, 10),
        13: (8, 7, 10, 9, 8),
    },
    skills=(
        Skill("climb", 100, (87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 99), Action.CLIMB),
        Skill("traps", 100, (10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 95, 97, 99)),
        Skill("hear", 6, (2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5)),
        Skill("hide", 100, (10, 15, 20, 25, 30, 36, 45, 55, 65, 75, 85, 90, 95, 99)),
        Skill("sneak", 100, (20, 25, 30, 35, 40, 45, 55, 65, 75, 85, 95, 96, 98, 99)),
        Skill("locks", 100, (15, 20, 25, 30, 35, 45, 55, 65, 75, 85, 95, 96, 97, 99)),
        Skill("pockets", 100, (20, 25, 30, 35, 40, 45, 55, 65, 75, 85, 95, 105, 115, 125)),
        Skill("read-languages", 100, (0, 0, 0, 80), Action.LORE),
        Skill("scrolls", 100, (0, 0, 0, 0, 0, 0, 0, 0, 0, 90), Action.LORE),
    ),
    xp_bonus=prime_requisite("dex"),
    traits=("backstab", "leather-arms"),
)
# fmt: on
NORMAL_HUMAN = CharacterClass("normal-human", hit_die=4, xp=(), saves={0: (14, 16, 17, 15, 18)})

SEVEN = (CLERIC, DWARF, ELF, FIGHTER, HALFLING, MAGIC_USER, THIEF)
CLASSES = {each.key: each for each in (*SEVEN, NORMAL_HUMAN)}
