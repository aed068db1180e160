"""A spell cast with no roll. One that is rolled is an action, in `rolling`."""

from foes.models import Figure
from foes.moves import hits
from journal.moves import Move
from play.entries.rolls import Cast
from rules import foes
from sheets.models import Spell, Wound
from sheets.moves import recovery, spells


def cast(
    move: Move,
    spell: Spell,
    wound: Wound | None = None,
    steps: int = 0,
    target: Figure | None = None,
) -> None:
    spells.check_ready(spell)
    move.update(spell, spent=True)
    if wound:
        recovery.ease(move, wound, steps or spell.heals or 1)
    dealt = foes.UNROLLED_HITS if target and spell.strikes_unrolled else 0
    if target:
        move.concerns(target)
        if dealt:
            hits.mark(move, target, dealt)
    move.log(
        Cast(
            save="" if spell.is_rolled else spell.resisted_by,
            left=spell.character.spells_left,
            foe=str(target) if target else None,
            hits=dealt,
            **spell.caption(),
        )
    )
