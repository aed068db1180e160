"""Armour, gear and spells."""

from journal.facts import Count, Facts, Group, OfCharacter


class ArmourChanged(OfCharacter):
    kind = "armour"

    weight: str | None


class ArmourMarked(OfCharacter):
    kind = "armour_marked"

    what: str
    left: Count


class ArmourCleared(ArmourMarked):
    kind = "armour_cleared"


class ItemAdded(OfCharacter):
    kind = "item_added"

    what: str


class ItemRemoved(Facts):
    kind = "item_removed"

    what: str
    who: str | None = None
    stash: bool = False
    weight: str | None = None

    @property
    def character(self) -> str | None:
        return self.who


class OfSpell(OfCharacter):
    groups = (Group.SPELLS,)

    spell: str


class SpellWritten(OfSpell):
    kind = "spell_written"


class SpellPrepared(OfSpell):
    kind = "spell_prepared"


class SpellRegained(OfSpell):
    kind = "spell_regained"


class SpellRemoved(OfSpell):
    kind = "spell_removed"

    in_book: bool
