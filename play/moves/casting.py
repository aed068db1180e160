"""A spell cast with no roll. One that is rolled is an action, in `rolling`."""

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from foes.models import Figure
from foes.moves import hits
from journal.moves import Move
from play.entries.rolls import Cast
from rules import foes
from sheets.models import Spell, Wound
from sheets.moves import recovery, spells


def check_castable(spell: Spell) -> None:
    spells.check_ready(spell)
    if spell.character.consequences.filter(spell=spell, ending="").exists():
        message = _("%(spell)s is at stake from its last casting. Keep it or spend it first.")
        raise Refusal(message % {"spell": spell})


def cast(
    move: Move,
    spell: Spell,
    wound: Wound | None = None,
    steps: int = 0,
    target: Figure | None = None,
) -> None:
    check_castable(spell)
    move.update(spell, spent=True)
    if wound:
        recovery.ease(move, wound, steps or spell.heals or 1)
    dealt = foes.UNROLLED_HITS if target and spell.strikes_unrolled else 0
    if target:
        move.concerns(target)
        if dealt:
            hits.land(move, target, dealt, move.number, defence=None)
    move.log(
        Cast(
            save="" if spell.is_rolled else spell.resisted_by,
            left=spell.character.spells_left,
            foe=str(target) if target else None,
            hits=dealt,
            **spell.caption(),
        )
    )
