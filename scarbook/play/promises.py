"""What hits would do to the very figures that they are aimed at, as far as the reader may know."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foes.models import Figure
from rules.foes import Impact
from rules.words.impacts import impacts_in_words
from scarbook.play.moves import spell_effects
from sheets.models import Spell


@dataclass(frozen=True)
class Promise:
    """Holds no words, so that an open tray can pass it to a GM who reads another language."""

    hits: int
    impacts: dict[Impact, int] = field(default_factory=dict)
    """Empty where the foe's numbers are hidden from the reader."""
    through: int = 0
    armour_left: int = 0
    may_be_immune: bool = False

    @classmethod
    def of(
        cls, hits: int, figures: Sequence[Figure], spell: Spell | None, *, for_gm: bool
    ) -> "Promise":
        if not for_gm and any(each.foe.score_hidden for each in figures):
            return cls(hits)
        dealt = spell_effects.shares(spell, figures, hits) if spell else {figures[0]: hits}
        if spell and for_gm:  # immunities are always the GM's secret
            dealt |= {each: 0 for each in figures if spell_effects.is_immune(each, spell)}
        landings = [each.landing(share, armoured=not spell) for each, share in dealt.items()]
        return cls(
            hits,
            dict(Counter(each.impact for each in landings)),
            landings[0].through,
            landings[0].armour_left,
            may_be_immune=bool(spell) and not for_gm,
        )

    def __str__(self) -> str:
        if not self.hits:
            return _("no hit")
        if not self.impacts:
            sentence = ngettext("strikes for %(hits)d hit", "strikes for %(hits)d hits", self.hits)
            return sentence % {"hits": self.hits}
        several = sum(self.impacts.values()) > 1
        words = impacts_in_words(self.impacts, several=several)
        if not words:
            return _("does no harm")
        values = {"impact": words, "hits": self.through, "left": self.armour_left}
        if Impact.WEARS in self.impacts:
            words = _("%(impact)s (%(left)d left)") % values
        elif self.through > 1 and not several and Impact.FELLS not in self.impacts:
            words = _("%(impact)s (%(hits)d hits)") % values
        return (
            _("%(impact)s, barring immunity") % {"impact": words} if self.may_be_immune else words
        )
