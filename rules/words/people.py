"""The words for who a character is: alignment, languages, and what a class can do."""

from django.utils.translation import pgettext_lazy as _in

ALIGNMENTS = {
    "lawful": _in("alignment", "Lawful"),
    "neutral": _in("alignment", "Neutral"),
    "chaotic": _in("alignment", "Chaotic"),
}
LANGUAGES = {
    "common": _in("language", "Common"),
    "lawful": _in("language", "the tongue of Law"),
    "neutral": _in("language", "the tongue of Neutrality"),
    "chaotic": _in("language", "the tongue of Chaos"),
    "dwarvish": _in("language", "Dwarvish"),
    "elvish": _in("language", "Elvish"),
    "gnoll": _in("language", "Gnoll"),
    "gnomish": _in("language", "Gnomish"),
    "goblin": _in("language", "Goblin"),
    "halfling": _in("language", "Halfling"),
    "hobgoblin": _in("language", "Hobgoblin"),
    "kobold": _in("language", "Kobold"),
    "orcish": _in("language", "Orcish"),
}
TRAITS = {
    "infravision": _in("class", "Infravision: sees warmth in the dark, out to 60′."),
    "ghoul-proof": _in("class", "Immune to a ghoul’s paralysis."),
    "small-target": _in("class", "Hard for big foes to hit, which the GM weighs in the stakes."),
    "keen-aim": _in("class", "A keen aim with missiles, which the GM weighs in the stakes."),
    "backstab": _in(
        "class", "Back-stab: strikes an unaware foe harder, as the GM sets the stakes."
    ),
    "divine-magic": _in("class", "Turns undead, and has divine spells from level 2."),
    "arcane-magic": _in("class", "Prepares arcane spells from a spell book."),
    "any-arms": _in("class", "Any armour, shield and weapon."),
    "blunt-arms": _in("class", "Any armour and shield, but only blunt weapons."),
    "short-arms": _in("class", "Any armour and shield, but no long bow or two-handed sword."),
    "leather-arms": _in("class", "Any weapon, but only leather armour and no shield."),
    "dagger-arms": _in("class", "A dagger, but no armour or shield."),
}
