import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foes.statblocks import LARGEST_TEXT, Doubt, TooLong, read


def only(text):
    (block,) = read(text).blocks
    return block


def gist(block):
    save = block.save_as or block.single_save
    return block.name, block.count, block.hit_dice, block.hd_modifier, save, block.morale


DIALECTS = {
    "Bog Imp\nSmall, spiteful things with\nwet grey skin.\nAC 7 [12], HD 2–1* (8hp), Att 1 × bite "
    "(1d4), SV D12 W13\nP14 B15 S16 (Cleric 2), ML 6 (8 at night)": ("Bog Imp", 1, 2, -1, "C2", 6),
    "Moth Man\nArmor Class: 4 No. Appearing: 1-6\nHit Dice: 5 + 2 Save As: Magic-user: 5\n"
    "Move: 90' Morale: 8": ("Moth Man", 1, 5, 2, "M5", 8),
    "Mud covers the ﬂoor. Behind the altar lurk three\ncult-\nists (AC 9, HD 1, hp 4 each, #AT 1, "
    "D 1-4, Save NM, ML 7). They ﬂee.": ("cultists", 3, 1, 0, "NH", 7),
    "Abbot Orm: AC 3; C6; hp 25; D 2-7; Save C 6; ML 11": ("Abbot Orm", 1, 6, 0, "C6", 11),
    "Serf\nNo. Enc.: 2d6\nAlignment: Neutral\nArmor Class: 9\nHit Dice: 1d4 hp\n"
    "Save: 0 level human\nMorale: 5": ("Serf", 1, 0.5, 0, "NH", 5),
    "2 × Cave Eel: AC 14, HD 3**, Sv F3, Ml 9\nHP 9 ☐☐☐☐☐ ☐☐☐☐": ("Cave Eel", 2, 3, 0, "F3", 9),
    "Tar Hound: HD 4; AC 5[14]; Atk bite (1d6, save 12 or stick); Save 13; CL/XP 5/240": (
        "Tar Hound", 1, 4, 0, 13, None),
    "GLASS WORM\nFREQUENCY: Rare\nNO. APPEARING: 1-2\nARMOR CLASS: 3\nMOVE: 6\"\nHIT DICE: 7+7\n"
    "% IN LAIR: 20%": ("GLASS WORM", 1, 7, 7, None, None),
    "Briganti (8): CA 6; DV 1; N° ATT 1; F 1-6; TS L1; ML 8": ("Briganti", 8, 1, 0, "T1", 8),
    "Minatore\nClasse d'Armatura: 4\nDadi Vita: 2\nTiri Salvezza: Nano 2\nMorale: 9": (
        "Minatore", 1, 2, 0, "D2", 9),
    "### [Ash Wolf](/wolf)\n| Stat | Value |\n|---|---|\n| **Armor Class** | 6 |\n"
    "| **Hit Dice** | 2+2\\* |\n| **Save** | F1 |\n| **Morale** | 8 |": (
        "Ash Wolf", 1, 2, 2, "F1", 8),
    "<h2>Newt &amp; Rider</h2><table><tr><th>Hit Dice</th><td>&frac12;</td></tr>"
    "<tr><th>Morale</th><td>7</td></tr></table>": ("Newt & Rider", 1, 0.5, 0, None, 7),
    "Pike\nArmour Class\n7\nHit Dice\n3\nMorale\n9": ("Pike", 1, 3, 0, None, 9),
    "Thugs x4 (2 HD, AC 7, ML 8)": ("Thugs", 4, 2, 0, None, 8),
    "Dame Ys (Pal5): HP 40; AC 2[17]; Save 9": ("Dame Ys", 1, 5, 0, 9, None),
    "Rust Mould 2 HD: AC always hit, HD 2*, Sv NM": ("Rust Mould 2 HD", 1, 2, 0, "NH", None),
    "## SLAG TOAD\n**AC** 12, **HP** 30, **ATK** 1 bite +2 (1d6), **AL** N, **LV** 3": (
        "SLAG TOAD", 1, 3, 0, None, None),
    "Mud men (3): Init -1; Atk slam +1 melee (1d4); AC 11; HD 3d4+1; Act 1d20": (
        "Mud men", 3, 3, 1, None, None),
    "```statblock\nname: Silt Hag\nsource: Folio\nhit_dice: 4*\nmoral: \"9\"\n```": (
        "Silt Hag", 1, 4, 0, None, 9),
    '[{"armorclass": "14", "hitdice": "2", "name": "Eel", "saveas": "Fighter: 2"}]': (
        "Eel", 1, 2, 0, "F2", None),
    'id,Name,Kind,HD,ML\nr1,"Rat, Grey",beast,1,6': ("Rat, Grey", 1, 1, 0, None, 6),
    "Moor Imp\nIt hums.\nSmall Demon—Sentient—Chaotic\nLevel 3 AC 14 Morale 6": (
        "Moor Imp", 1, 3, 0, None, 6),
    "### Tar Pool\n\nSlow puddles of black pitch\n\nAC 8, HD 3, ML 12": (
        "Tar Pool", 1, 3, 0, None, 12),
    "2 **wardens** out of area 4 or 5 (HD 1 AC 7 ML 8) pass.": ("wardens", 2, 1, 0, None, 8),
    "The lid frees two **wisps**. They chase the light (HD 2 AC 3).": (
        "wisps", 2, 2, 0, None, None),
    "The hall holds half a dozen monks. HD 1 AC 9": ("monks", 6, 1, 0, None, None),
    "A troll (AC 4, HD 6+3) snores.": ("troll", 1, 6, 3, None, None),
    "**moor cat** HD 3 AC 6 1d3/1d3 F2 MV 15 ML 8": ("moor cat", 1, 3, 0, "F2", 8),
    "\\textbf{Ash Page}: \\textbf{HD}~2+1 AC~4 ML~10": ("Ash Page", 1, 2, 1, None, 10),
    "# Thorn Elk\n\n13 HP, 2 Armor, 14 STR, 9 DEX, 5 WIL, antlers (d8)": (
        "Thorn Elk", 1, 3, 0, None, None),
    "Here lounge 3 bugbears (hp 14, 13, 15).": ("bugbears", 3, 3, 0, None, None),
    "Sgt. Brann, HD 3": ("Sgt. Brann", 1, 3, 0, None, None),
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), DIALECTS.items())
def test_each_dialect(text, expected):
    assert gist(only(text)) == expected


def test_all_dialects_in_one_paste():
    assert [gist(block) for block in read("\n\n".join(DIALECTS)).blocks] == [*DIALECTS.values()]


def test_two_blocks_in_one_sentence():
    text = "Here sleep an ogre (AC 5, HD 4+1, ML 10) and 2 wolves (AL N, AC 7, HD 2+2, ML 8)."
    ogre, wolves = read(text).blocks
    assert gist(ogre) == ("ogre", 1, 4, 1, None, 10)
    assert gist(wolves) == ("wolves", 2, 2, 2, None, 8)
    assert ogre.name_from_prose


@pytest.mark.parametrize("between", [" ", ";\n"])
def test_a_block_does_not_take_the_next_one_s_hit_dice(between):
    knight, ooze = read(f"Knight (F3): hp 20; AC 2; ML 9{between}Ooze: HD 10; AC 8").blocks
    assert (knight.hit_dice, ooze.name, ooze.hit_dice) == (3, "Ooze", 10)


def test_a_roster_has_a_foe_on_each_row():
    text = "| Foe | AC | HD | ML |\n|--|--|--|--|\n| 3 Rats | 9 | ½ | 5 |\n| Bear | 6 | 4 | 7 |"
    rats, bear = map(gist, read(text).blocks)
    assert (rats, bear) == (("Rats", 3, 0.5, 0, None, 5), ("Bear", 1, 4, 0, None, 7))


@pytest.mark.parametrize("divider", "\t,;")
@pytest.mark.parametrize("gap", ["", ",,,"])
def test_a_roster_goes_on_past_an_empty_row_and_its_total_is_no_foe(divider, gap):
    rows = ["Name,AC,HD,ML", "Rat,9,1,5", gap, "Bear,6,4,7", "Total,15,5,12", ""]
    rows.append("They hunt,they hide,they sleep,they wait")
    blocks = read("\n".join(rows).replace(",", divider)).blocks
    assert [each.name for each in blocks] == ["Rat", "Bear"]


def test_the_source_is_as_pasted_and_the_rest_is_skipped():
    block = "## Wisp\n**AC** 0, **HD** 2\\*, ﬂies\n\n- **Glow:** lures the lost."
    reading = read(f"The marsh is cold.\n\n{block}\n\nA path leads north.")
    assert reading.blocks[0].source == block
    assert reading.skipped == ("The marsh is cold.", "A path leads north.")


@pytest.mark.parametrize(
    "text", ["", "Sleep affects creatures of HD 4 or less.", "At 3 they move 10 feet; save 2 gp."]
)
def test_prose_is_no_block(text):
    assert read(text).blocks == ()


@pytest.mark.parametrize(
    ("said", "choices"),
    [
        ("3 to 5", (3, 4, 5)),
        ("7--9", (7, 8, 9)),
        ("5-8*", (5, 6, 7, 8)),
        ("2\t4+1\t6", (2, 4, 6)),
        ("6 or 8", (6, 8)),
        ("4 Hit Dice: 5", (4, 5)),
    ],
)
def test_several_hit_dice_are_a_question(said, choices):
    block = only(f"Hydra\nArmor Class: 5\nHit Dice: {said}\nMorale: 9")
    assert (block.hit_dice, block.hit_dice_choices) == (None, choices)
    assert block.doubts == (Doubt.SEVERAL_HIT_DICE,)


@pytest.mark.parametrize(
    ("text", "doubts", "unread"),
    [
        ("AC 5, HD 2", [Doubt.NO_NAME], []),
        ("2d4 bats: AC 5, HD 1", [Doubt.ROLLED_COUNT], ["2d4"]),
        ("5000 bats: AC 5, HD 1", [], ["5000"]),
        ("Spy: AC 7; T4; hp 9; ML 7", [Doubt.HIT_DICE_FROM_LEVEL], []),
        ("Golem: AC 7; hp 40; ML 12", [Doubt.HIT_DICE_FROM_HIT_POINTS], []),
        ("Imp: HD 2; ML 14", [Doubt.OTHER_MORALE_SCALE], ["ML 14"]),
        ("Imp\nHD: 2\nML: Steady (11)", [Doubt.OTHER_MORALE_SCALE], ["ML: Steady (11)"]),
        ("Imp: AC 2, HD 5000, ML 7", [Doubt.NO_HIT_DICE], ["HD 5000"]),
        ("Imp: HD 2, SV D12 W13 P14, ML 7", [], ["SV D12 W13 P14"]),
        ("Imp: HD 2, SV D12 W13 P14 B15 S99", [], ["SV D12 W13 P14 B15 S99"]),
    ],
)  # fmt: skip
def test_nothing_is_guessed_silently(text, doubts, unread):
    block = only(text)
    assert (list(block.doubts), list(block.unread)) == (doubts, unread)


@pytest.mark.parametrize(
    ("said", "attacks"),
    [
        ("[2 × claw (1d8), 1 × bite (4d8)] or breath", 3),
        ("2 claws/1 bite", 3),
        ("1 bite + poison", 1),
        ("bite (1d6), sting (1d4 + 1)", 2),
        ("1-8 heads", None),
        ("3/2", None),
        ("None", 0),
        ("2 talons +3 (1d4)", 2),
        ("3d6", 1),
        ("horn 1d8+1, hoof 1-4, hoof 1-4", 3),
        ("three heads (1d6)", 3),
        ("1 × tusk/kick (2d4)", 1),
        ("ram: 1 × butt (1d6), snake: 2 × bite (1d4)", 3),
    ],
)
def test_attacks(said, attacks):
    block = only(f"Beast: HD 4; Attacks: {said}; ML 8")
    assert (block.attacks, bool(block.unread)) == (attacks, attacks is None)


def test_the_limit_is_in_bytes():
    assert only("Imp: AC 2, HD " + "9" * (LARGEST_TEXT - 14)).hit_dice is None
    with pytest.raises(TooLong):
        read("é" * (LARGEST_TEXT // 2 + 1))


FOES = st.tuples(
    st.sampled_from(["newts", "grave worms", "salt mummies"]),
    st.integers(1, 99),
    st.integers(1, 20),
    st.integers(-1, 4),
    st.tuples(*[st.integers(2, 20)] * 5),
    st.integers(2, 12),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(FOES, min_size=1, max_size=3), st.integers(20, 90), st.sampled_from(" \t\xa0"))
def test_wrapping_and_spacing_change_nothing(foes, width, space):
    text = " ".join(
        f"{count} {name} (AC 6 [13], HD {dice}{modifier:+}, Att 1 × bite (1d6), "
        "SV D{} W{} P{} B{} S{} (3), ML {}).".format(*saves, morale)
        for name, count, dice, modifier, saves, morale in foes
    )
    blocks = read(textwrap.fill(text, width, break_on_hyphens=False).replace(" ", space)).blocks
    assert [
        (b.name, b.count, b.hit_dice, b.hd_modifier, tuple(b.saves.values()), b.morale)
        for b in blocks
    ] == foes


SCRAPS = "HD |AC |SV |ML |hp |Att |F|d|1|0|12|99999|-|+|*|(|)|, |: |\n|\t|½|²|٣|ſ|İ|Orc|<b>|&#0;"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS.split("|")) | st.characters(), max_size=40).map("".join))
def test_any_text_gives_usable_numbers(text):
    for block in read(text).blocks:
        assert block.source in text
        assert 1 <= block.count <= 999
        assert block.morale is None or 2 <= block.morale <= 12
        assert 0.5 <= block.hit_dice <= 100 if block.hit_dice is not None else block.doubts


@pytest.mark.parametrize(
    ("before", "above"),
    [
        ("Red\nDragon\n", "Red"),
        ("Old Red\nDragon: ", "Old Red"),
        ("Red\n\nDragon\n", ""),
        ("It sleeps.\nDragon\n", ""),
        ("DRAGON\nDragon\n", ""),
    ],
)
def test_words_over_a_name_are_pointed_out(before, above):
    block = only(f"{before}AC -1, HD 10, ML 10")
    assert (block.name, block.line_above) == ("Dragon", above)


@pytest.mark.parametrize(
    ("pasted", "name", "hit_dice", "specials"),
    [
        ("Goblin <chief>: AC 6, HD 2, ML 7", "Goblin <chief>", 2, 0),
        ("**Ghoul: AC 6, HD 2*, ML 9**", "Ghoul", 2, 1),
    ],
)
def test_what_only_looks_like_markup_is_read_as_typed(pasted, name, hit_dice, specials):
    (block,) = read(pasted).blocks
    assert (block.name, block.hit_dice, block.specials) == (name, hit_dice, specials)


def test_a_product_in_italics_is_reported_with_its_star():
    (block,) = read("*Ogre: AC 5, HD 4, ML 1*2 at night*").blocks
    assert (block.morale, block.unread) == (None, ("ML 1*2 at night",))


def test_a_footnote_does_not_join_the_number_before_it():
    (block,) = read("Ogre: AC 5, HD 4¹, ML 10").blocks
    assert (block.hit_dice, block.hit_dice_choices) == (None, (4, 1))


def test_words_in_brackets_beside_a_block_are_named_as_skipped():
    assert read("Ogre: AC 5, HD 4, ML 10\n\n\n<Secret door>").skipped == ("<Secret door>",)
