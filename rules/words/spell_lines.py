"""What each B/X spell does, in one line and in this game's terms."""

from django.utils.translation import gettext_lazy as _

LINES = {
    "animate-dead": _("Raises corpses as obedient skeletons or zombies, 1 HD for each level."),
    "anti-magic-shell": _("No spell reaches you, and you can cast none."),
    "bless": _("Heartens allies not yet in melee: the GM weighs it in their stakes."),
    "blight": _("Daunts foes not yet in melee: the GM weighs it in the stakes."),
    "cause-disease": _("A wasting sickness that stops healing, and kills in 2d12 days."),
    "cause-fear": _("One creature runs from you."),
    "cause-light-wounds": _("Your touch lands a hit, whatever its armour."),
    "cause-serious-wounds": _("Your touch lands two hits, whatever its armour."),
    "charm-monster": _(
        "One great creature, or 3d6 of up to 3 HD, take you for a friend. Not undead."
    ),
    "charm-person": _("One person takes you for a trusted friend. Not undead."),
    "clairvoyance": _("See through the eyes of a creature nearby."),
    "cloudkill": _("A creeping poison fog. The GM puts down those under 5 HD that it takes."),
    "commune": _("Your god answers three questions, yes or no. Once a week."),
    "confusion": _("3d6 creatures stand idle or strike at either side, at random."),
    "conjure-elemental": _(
        "A 16 HD elemental obeys while you concentrate, and turns on you if you stop."
    ),
    "contact-higher-plane": _(
        "Ask yes-or-no questions of a being that may lie, at the risk of madness."
    ),
    "continual-darkness": _("Darkness for 30′ that no lamp pierces, or one foe blinded."),
    "continual-light": _("Light for 30′ that never fails, or one foe blinded."),
    "control-weather": _("Outdoors, the weather is what you choose."),
    "create-food": _("A day’s food for twelve people and their mounts, more past level 8."),
    "create-water": _("A spring with a day’s water for twelve people and their mounts."),
    "cure-disease": _("Ends any disease, and kills green slime."),
    "cure-light-wounds": _("Eases a wound by one step, or ends paralysis."),
    "cure-serious-wounds": _("Eases a wound by two steps."),
    "curse": _("Lays a misfortune of your choosing, within the GM’s limits."),
    "darkness": _("Darkness for 15′, or one foe blinded."),
    "death-spell": _("Slays 4d8 HD of living creatures of up to 7 HD: the GM puts them down."),
    "detect-evil": _("Whatever means you harm, or is enchanted for evil, glows."),
    "detect-invisible": _("You see what is invisible."),
    "detect-magic": _("Whatever is enchanted glows."),
    "dimension-door": _("One creature steps to a place up to 360′ away."),
    "disintegrate": _("One creature or mundane thing turns to dust: the GM puts it down."),
    "dispel-evil": _(
        "Banishes or destroys enchanted and undead things, or lifts a cursed item’s hold."
    ),
    "dispel-magic": _("Ends the spells in a 20′ cube. A greater caster’s may hold."),
    "esp": _("Hear the thoughts of creatures in one direction."),
    "feeblemind": _("An arcane caster can no longer think or cast."),
    "find-traps": _("Traps glow, but do not show how they work."),
    "finger-of-death": _("A ray that kills one creature: the GM puts it down."),
    "fire-ball": _("Fire hits all within 20′ of a point, whatever their armour."),
    "flesh-to-stone": _("One creature becomes a statue."),
    "floating-disc": _("An unseen disc follows you, carrying up to 5,000 coins’ weight."),
    "fly": _("One creature flies, at up to 360′ a turn."),
    "geas": _("One creature does your task, or sickens until it dies."),
    "growth-of-animal": _("One ordinary animal doubles in size and strength."),
    "growth-of-plants": _("Brush or woods become a thicket that only giants can pass."),
    "hallucinatory-terrain": _(
        "A false hill, wood or marsh, until a thinking creature touches it."
    ),
    "haste": _("Up to 24 creatures move and strike twice as often, but cast no faster."),
    "hold-monster": _("One creature, or 1d4 together, cannot move. Not undead."),
    "hold-person": _("One person, or 1d4 together, cannot move. Not undead."),
    "hold-portal": _("A door or gate stays shut."),
    "infravision": _("One creature sees 60′ in the dark."),
    "insect-plague": _("Outdoors, a swarm blinds all in it and drives off those under 3 HD."),
    "invisibility": _("One creature is unseen until it attacks or casts."),
    "invisibility-10-radius": _(
        "All who keep within 10′ of one creature are unseen until they attack or cast."
    ),
    "invisible-stalker": _("An unseen hunter carries out one mission, grudgingly."),
    "knock": _("Opens a door or lid that is stuck, locked, barred or held by magic."),
    "know-alignment": _("Learn the alignment of one creature, thing or place."),
    "levitate": _("You rise and sink through the air at will."),
    "light": _("Light for 15′, or one foe blinded."),
    "lightning-bolt": _(
        "A 60′ bolt hits all in its line, whatever their armour, and rebounds from walls."
    ),
    "locate-object": _("Sense the direction of a thing that you can picture."),
    "lower-water": _("A stretch of water falls to half its depth."),
    "magic-jar": _("Your soul waits in a vessel, and from there tries to seize other bodies."),
    "magic-missile": _(
        "Each missile lands a hit, whatever the armour: one, three from level 6, five from 11."
    ),
    "massmorph": _("Up to 100 people look like a wood until they move off."),
    "mirror-image": _("1d4 doubles surround you, and each takes one blow in your place."),
    "move-earth": _("Soil, but not rock, shifts as you direct."),
    "neutralize-poison": _("Ends a poison, even one that killed in the last ten rounds."),
    "part-water": _("Opens a dry path through water, 120′ long."),
    "pass-wall": _("Opens a hole 10′ deep in rock or stone."),
    "phantasmal-force": _("An illusion that seems to do real harm, until it is touched."),
    "polymorph-others": _("One creature becomes another, in body and mind."),
    "polymorph-self": _("Take the body of a creature no mightier than you, without its magic."),
    "projected-image": _("Your spells seem to come from a double that nothing can harm."),
    "protection-from-evil": _(
        "Summoned and enchanted things cannot touch you unless you strike first."
    ),
    "protection-from-evil-10-radius": _(
        "Summoned and enchanted things cannot touch anyone within 10′ of you."
    ),
    "protection-from-normal-missiles": _("Small mundane missiles cannot wound one creature."),
    "purify-food-and-water": _("Spoiled or poisoned food and drink become wholesome."),
    "quest": _("One creature undertakes your quest, or is cursed."),
    "raise-dead": _(
        "Someone lately dead lives, too weak to act for two weeks. Or destroys one undead."
    ),
    "read-languages": _("Read any script, code or map."),
    "read-magic": _("Read scrolls, runes and others’ spell books."),
    "reincarnation": _("Someone dead returns in a new body, chosen by chance."),
    "remove-curse": _("Lifts one curse."),
    "remove-fear": _("One creature is calmed, and may shake off a magical fear."),
    "remove-geas": _("Lifts a geas, though a greater caster’s may hold."),
    "remove-quest": _("Lifts a quest, though a greater caster’s may hold."),
    "resist-cold": _("Natural cold does no harm, and the GM lightens wounds from any other."),
    "resist-fire": _(
        "Natural fire does one creature no harm, and the GM lightens wounds from any other."
    ),
    "shield": _("An unseen barrier, as good as heavy armour: the GM weighs it in the stakes."),
    "silence-15-radius": _("No sound, and so no spell, comes from within 15′ of a point."),
    "sleep": _("2d8 HD of creatures up to 4 HD sleep, weakest first, or one of 4+1. Not undead."),
    "snake-charm": _(
        "1 HD of snakes for each level sway harmlessly: for turns, if they were calm."
    ),
    "speak-with-animals": _("Talk with one kind of animal."),
    "speak-with-plants": _("Talk with plants, and ask small favours of them."),
    "sticks-to-snakes": _("2d8 sticks become snakes that obey you."),
    "stone-to-flesh": _("A petrified creature lives again."),
    "striking": _("One weapon counts as magical, and the GM raises its effect."),
    "telekinesis": _("Move 200 coins’ weight for each level by thought, while you concentrate."),
    "teleport": _(
        "One creature goes anywhere that you know: the less well, the deadlier the risk."
    ),
    "transmute-mud-to-rock": _("A wide stretch of mud sets into rock."),
    "transmute-rock-to-mud": _("A wide stretch of rock becomes deep mud."),
    "ventriloquism": _("Your voice comes from wherever you choose."),
    "wall-of-fire": _("Flames stop those under 4 HD, and land a hit on others that cross."),
    "wall-of-ice": _("Ice stops those under 4 HD, and lands a hit on others that break through."),
    "wall-of-stone": _("1,000 cubic feet of stone, in the shape that you choose."),
    "water-breathing": _("One creature breathes water as well as air."),
    "web": _(
        "Strands fill a 10′ cube and hold all in it. The strong tear free, and fire clears it."
    ),
    "wizard-eye": _("See through an unseen floating eye, even in the dark."),
    "wizard-lock": _("Locks a door or lid against all but you, Knock and far greater casters."),
}
