"""Putting right a spell that was cast with no roll: other targets, and the same dice."""

from dataclasses import dataclass

from django.http import Http404
from django.utils.translation import gettext as _
from msgspec import structs

from campaigns.journal import threads
from campaigns.journal.facts import kinds_where
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.models import Member
from campaigns.refusals import Refusal
from foes.models import Clash, Figure, Foe
from scarbook.play.aims import Aims
from scarbook.play.entries.casts import Aimed, CastAmended, Reached, Terms
from scarbook.play.moves import casting, conditions
from sheets.models import Character, Spell


def dropped_link(place: int) -> str:
    return f"dropped.{place}"


@dataclass(frozen=True)
class PastCast:
    """A cast as it stands. Its terms come from the log, and its figures from its clashes."""

    entry: Entry
    spell: Spell
    """Unsaved, since it may have come from a scroll, or have left the sheet."""
    terms: Terms
    clashes: list[Clash]
    figures: list[Figure]
    dropped: dict[Figure, Reached]
    """Those that rolled a save, and that an earlier correction took out."""

    @classmethod
    def find(cls, member: Member, character: Character, number: int) -> "PastCast":
        if not character.acts.filter(origin=number).exists():
            raise Http404
        kinds = kinds_where(lambda each: issubclass(each, Aimed))
        entry = next(filter(None, (threads.standing(member, kind, number) for kind in kinds)), None)
        latest = entry and (threads.latest_about(entry, CastAmended.kind) or entry)
        facts = latest and latest.whole_facts
        if not (entry and latest and isinstance(facts, Aimed) and (terms := facts.terms)):
            raise Refusal(_("This cannot be put right, but it can be undone."))
        clashes = list(Clash.present(member.campaign).filter(origin=number))
        in_sight = Figure.present(member.campaign).filter(foe__in=Foe.in_sight(member.campaign))
        found = in_sight.in_bulk([each.figure_id for each in clashes])
        figures = [found[each.figure_id] for each in clashes if each.figure_id in found]
        if len(figures) != len(terms.reached):
            raise Refusal(_("One of its targets is out of sight, so it cannot be put right."))
        spell = Spell(character=character, name=terms.spell, tradition=terms.tradition)
        saves = {latest.links.get(dropped_link(n)): each for n, each in enumerate(terms.dropped)}
        known = Figure.present(member.campaign).filter(pk__in=latest.touched_pks(Figure))
        dropped = {each: Reached(saves=saves[each.key]) for each in known if each.key in saves}
        return cls(entry, spell, terms, clashes, figures, dropped)

    def aims(self, member: Member) -> Aims:
        return Aims(member).as_of(self.entry.number, self.terms.round, self.figures)


def amend(move: Move, past: PastCast, figures: list[Figure]) -> None:
    if set(figures) == set(past.figures):
        return
    origin, was = past.entry.number, ", ".join(conditions.named(past.figures)) or None
    move.link(past.spell.character)
    move.concerns(*past.figures)
    move.make_secret(past.entry.secret)
    before = past.dropped | dict(zip(past.figures, past.terms.reached, strict=True))
    dropped = [each for each in before if each not in figures and past.terms.save]
    for place, figure in enumerate(dropped):
        move.link(figure, dropped_link(place))
    terms = structs.replace(past.terms, dropped=tuple(before[each].saves for each in dropped))
    cast = casting.reach(move, past.spell, terms, origin, figures, before=before)
    move.delete_all(past.clashes)  # last, or the rounds would seem to begin again
    move.log(CastAmended(**structs.asdict(cast), was=was), about=origin)
