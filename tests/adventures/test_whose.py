"""Which foes a room has, whatever way its author puts it."""

import pytest

from scarbook.adventures.reading.book import read
from scarbook.adventures.reading.found import About

STATS = "HD 3 AC 6 1d6 ML 9"


def book(text, title="Hall", more=""):
    rooms = f"## 1. {title}\n\n{text}\n\n## 2. Goblin Pantry\n\nDust.\n\n## 3. Loft\n\nDust."
    return read(f"# Mill\n\n{rooms}\n\n{more}".encode())


def foes(text, title="Hall", more=""):
    return [
        (each.count, each.name, each.hit_dice) for each in book(text, title, more).rooms[0].foes
    ]


@pytest.mark.parametrize(
    ("text", "count", "name"),
    [
        (
            "Five ash moths cling to the flue. They swarm whoever lights the stove ({}).",
            5,
            "ash moths",
        ),
        (
            "Three grave eels lie in the trough and bite at any hand put in the water ({}).",
            3,
            "grave eels",
        ),
        (
            "A tallow fiend squats on the hearth. It melts if doused with a bucket ({}).",
            1,
            "tallow fiend",
        ),
        ("Two chains hold a reed stalker ({}).", 1, "reed stalker"),
        ("Behind two pillars, 1d6 rust mites wait for a meal ({}).", "1d6", "rust mites"),
        ("Two bog lurkers guard the ford ({}).", 2, "bog lurkers"),
        ("The nine toadmen are squat, with four arms and two tongues: {}.", 9, "toadmen"),
        ("Six ferrymen sleep here. They wake at a noise. {}.", 6, "ferrymen"),
        ("Six ferrymen sleep here.\n\n{}", 6, "ferrymen"),
        ("Six ferrymen sleep here.\n\nStats: {}", 6, "ferrymen"),
        ("Four marsh lights drift about. Each attacks with two claws ({}).", 4, "marsh lights"),
        ("The hut is the home of Mother Sedge ({}).", 1, "Mother Sedge"),
        ("Old Wick mends nets by the door and hates visitors ({}).", 1, "Old Wick"),
        ("The sly fen witches are keen to try their spells: {}.", 1, "sly fen witches"),
        ("It is cold. The miller sits at the table, and never looks up ({}).", 1, "miller"),
        ("Two drowned men feed ({}).", 2, "drowned men"),
        ("The rafters are full of stirges ({}).", 1, "stirges"),
        ("Three fen hounds doze.\n\nFen Hound: {}", 3, "Fen Hound"),
        (
            "Tre falene giganti dormono sul camino. Attaccano chi accende la stufa ({}).",
            3,
            "falene giganti",
        ),
        (
            "Due segugi di palude ringhiano contro chiunque apra la porta ({}).",
            2,
            "segugi di palude",
        ),
        ("Un vecchio mugnaio siede al tavolo e non alza mai la testa ({}).", 1, "vecchio mugnaio"),
        ("crypt watched by a six legged clay hound\n\n{}", 1, "six legged clay hound"),
        ("A fog hag naps. She wakes if anyone rings the two bells ({}).", 1, "fog hag"),
        ("The loft belongs to Aunt Thistle. She bakes all day ({}).", 1, "Aunt Thistle"),
        ("Three marsh cats sit here. They like to chase kobolds ({}).", 3, "marsh cats"),
        ("A brass spider waits. Its eight legs end in hooks ({}).", 1, "brass spider"),
        ("Four bog imps sit on the bones of two trolls ({}).", 4, "bog imps"),
        ("A swarm of ink flies fills the desk ({}).", 1, "swarm of ink flies"),
        ("The apes keep clear of the biting ferns (1d6). {}", "1d6", "biting ferns"),
        ("Over the anvil hover 4 flying swords ({}).", 4, "flying swords"),
        ("Three lamp thieves crouch. One holds a wick. They flee ({}).", 3, "lamp thieves"),
        ("{}", 1, "Sluice Horror"),
        ("Few have seen these creatures, which live under the stones. {}", 1, "Sluice Horror"),
    ],
)
def test_numbers_belong_to_the_creature_that_the_prose_is_about(text, count, name):
    assert foes(text.format(STATS), "Sluice Horror") == [(count, name, 3)]


def test_each_stat_block_of_a_paragraph_has_its_own_foe():
    text = f"Ten rowers sit in the boat. {STATS}. Two mates whip them when they tire. HD 5 AC 4."
    assert foes(text) == [(10, "rowers", 3), (2, "mates", 5)]


def test_hit_points_as_dice_are_hit_dice():
    assert foes("Their tall captain: hp 3d6 AC 5 1d6 MV 12 ML 8") == [(1, "tall captain", 3)]


def test_a_chiefs_stat_block_does_not_stand_for_his_followers():
    assert foes(f"Four orcs kneel.\n\nOrc Chief: {STATS}") == [(4, "orcs", 1), (1, "Orc Chief", 3)]


@pytest.mark.parametrize(
    "entry",
    [
        "## Fen Hound\n\n{}",
        "### FEN HOUNDS\n\nStats: {}",
        "## Fen Hound\n\nA lean dog that hunts with two others. It hates the sun.\n\n{}",
        "## Fen Hound\n\n- Armor Class: 6\n- Hit Dice: 3\n- Morale: 9",
        "## Fen Hound\n\n| AC | HD | ML |\n|---|---|---|\n| 6 | 3 | 9 |",
        "**Fen Hound**\n\n{}",
    ],
)
def test_a_monsters_heading_names_its_numbers(entry):
    more = "# New monsters\n\n" + entry.format(STATS)
    assert foes("Two fen hounds doze.", more=more) == [(2, "fen hounds", 3)]


def test_an_italian_heading_names_its_numbers():
    more = "# Bestiario\n\n## Segugio di Palude\n\nCA 6, DV 3, ML 9"
    assert foes("Due segugi di palude dormono.", more=more) == [(2, "segugi di palude", 3)]


def test_a_name_with_several_stat_blocks_takes_the_nearest_and_says_so():
    texts = ["Rower: HD 1, AC 9", "Dust.", "Dust.", "Two rowers sleep.", "Rower: HD 4, AC 5"]
    found = read("".join(f"## {n}. Deck\n\n{text}\n\n" for n, text in enumerate(texts, 1)).encode())
    assert (found.rooms[3].foes[0].hit_dice, found.doubts) == (4, {About.NAMESAKES: ["4"]})


@pytest.mark.parametrize(
    "text",
    [
        "Stairs go down to [2. Goblin Pantry](#2).",
        "A smell comes from the Goblin Pantry (2).",
        "Exits: Goblin Pantry, Loft.",
        "In the corner are a boot and a dwarf skeleton.",
        "The skeleton of a mule blocks the way.",
        "Two skeletons lie in the niches.",
        "A tapestry shows three ogres at a feast.",
        "The door is painted with a band of six goblins.",
        "A mural of knights fighting a troll covers the wall.",
        "Kobolds used to live here.",
        "Two trolls were killed here long ago.",
        "This room once held 4 ogres.",
        "Three goblins lie dead by the door.",
        "There are no ghouls here.",
        "A plaque says that Sir Odo killed nine orcs.",
        "Bandits camped here last winter.",
        "Goblin graffiti covers the walls.",
        "A rug made from an owlbear lies here.",
        "It is as big as an ogre.",
        "Monsters: none",
        "Encounter: 1 in 6 each turn.",
        "Two Silver Bells hang here.",
        "An ogre’s boot props the door.",
        "Two goblins swing from the beam, both dead.",
        "Three orcs were slain on this spot.",
        "The latch takes the form of a harpy.",
        "Someone has been roasting a boar.",
        "This pen housed an owl bear.",
        "Murals of kings, priests and three trolls cover it.",
        "The brew tastes foul, but if you are a goblin, sweet.",
        "Goblins built this wall.",
        "The song tells of a troll who ate the king.",
        "The three orcs in room 5 hear any noise.",
        "Goblin drums line the wall.",
        "Three skeletons in irons hang here.",
        "Ghoul Bane, an axe +1, +2 vs. undead",
        "Un affresco raffigura tre ogre a tavola.",
        "Un tempo qui vivevano sei goblin.",
        "Nell’angolo c’è uno scheletro umano.",
        "Due goblin morti giacciono sulla soglia.",
    ],
)
def test_what_is_pictured_dead_or_gone_is_no_foe(text):
    assert foes(text) == []


@pytest.mark.parametrize(
    ("text", "count", "hit_dice"),
    [
        ("Dice rattle as three orcs quarrel.", 3, 1),
        ("If robbed, the corpse rises as a wight.", 1, 3),
        ("At dusk she returns as a wraith and hunts.", 1, 4),
        ("Two ghouls, once monks, crouch here.", 2, 2),
        ("Once the lid is lifted two ghouls leap out.", 2, 2),
        ("Two ghouls attack at once.", 2, 2),
        ("Behind the statue of a king lurk 3 orcs.", 3, 1),
        ("Four skeletons lie on biers, and rise if touched.", 4, 1),
        ("A skeleton guards the door.", 1, 1),
        ("Five bodies lie here. At night they rise as zombies.", 5, 2),
        ("A two headed troll is asleep.", 1, 6),
        ("Thirty-two kobolds sing.", 32, 0.5),
        ("A trio of orcs keeps watch.", 3, 1),
        ("Several ghouls crouch here.", 1, 2),
        ("Orc herbalist at work.", 1, 1),
        ("Se derubato, si rialza come un ghoul e attacca.", 1, 2),
        ("Volano scintille mentre quattro goblin spalano.", 4, 1),
    ],
)
def test_a_foe_is_found_wherever_its_sentence_puts_it(text, count, hit_dice):
    assert [(each[0], each[2]) for each in foes(text)] == [(count, hit_dice)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is damp. **Monster:** 1d4 gutter imps, asleep.", [("1d4", "gutter imps", None)]),
        ("Occupants: Gutter Imps (3)", [(3, "Gutter Imps", None)]),
        ("Creatures: Gutter Imp x3", [(3, "Gutter Imp", None)]),
        ("Encounter – a Gutter Imp in the flue", [(1, "Gutter Imp", None)]),
        ("Foes:\n\n- 2 Gutter Imps\n- 3 orcs", [(2, "Gutter Imps", None), (3, "orcs", 1)]),
        ("Monsters: two Imps and 1 Flue Hag", [(2, "Imps", None), (1, "Flue Hag", None)]),
        ("It is occupied by **1 x Flue Hag**", [(1, "Flue Hag", None)]),
        ("**Inhabitants (by night)**\n- 8 Flue Hags", [(8, "Flue Hags", None)]),
        ("Monsters: Two Flue Hags", [(2, "Flue Hags", None)]),
        ("Monster: Flue Hag", [(1, "Flue Hag", None)]),
        ("Mostri: 4 × Larva di Cenere", [(4, "Larva di Cenere", None)]),
        ("Three Gutter Imps lurk in the flue.", [(3, "Gutter Imps", None)]),
    ],
)
def test_a_creature_that_nobody_has_numbers_for(text, expected):
    assert foes(text) == expected


def test_the_last_of_several_foes_needs_no_word_after_its_name():
    assert foes("Two orcs and a troll share a goat.") == [(2, "orcs", 1), (1, "troll", 6)]


def test_the_numbers_of_one_foe_do_not_name_the_next():
    text = "Two imps (HD 2 AC 5 ML 8) serve a coal witch, who naps by the door (HD 5 AC 3 ML 9)."
    assert foes(text) == [(2, "imps", 2), (1, "coal witch", 5)]


def test_a_title_may_say_how_many():
    assert foes(STATS, "Fen Hounds (1d4)") == [("1d4", "Fen Hounds", 3)]


def test_a_key_before_a_stat_block_is_not_its_count():
    text = "1 Steps lead down.\n2 Newt 2D4 20' x 20' AC 6 HD 1\n3 A dry well.\n4 A locked door."
    (foe,) = read(text.encode()).rooms[1].foes
    assert (foe.count, foe.name) == ("2d4", "Newt")
