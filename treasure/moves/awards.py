"""Awarding XP. What is due is read from the log, so undoing an award makes it due again."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.utils.translation import gettext as _

from campaigns.models import Member
from campaigns.refusals import Refusal
from journal.models import Entry
from journal.moves import Move
from play.earning import claim_on, earns
from play.entries.fights import FightEnded
from rules import experience, treasure
from rules.experience import Share, Sharer
from sheets.models import Character
from sheets.moves.amounts import fitting
from treasure.entries import Found, XpAwarded, XpShare


class Earnings:
    """The finds and fights since the last award that stands. For GMs only."""

    def __init__(self, member: Member) -> None:
        log = Entry.visible_to(member)
        self.last_award = log.filter(kind="xp_awarded", undone=False).first()
        since = self.last_award.number if self.last_award else 0
        kinds = ("treasure", "fight_ended", "xp_awarded")
        # Asked for them in order, SQLite would walk the whole log instead of its index by kind.
        found = log.filter(kind__in=kinds, number__gte=since).order_by()
        self.entries = sorted(found, key=lambda entry: entry.number)
        self.standing = [entry for entry in self.entries if not entry.undone]
        facts = [entry.whole_facts for entry in self.standing]
        self.finds = [each for each in facts if isinstance(each, Found)]
        self.fights = [each for each in facts if isinstance(each, FightEnded)]

    @property
    def basis(self) -> str:
        """Changes with any award, find or fight, so that a form can tell that it is stale."""
        return sha256(str([entry.number for entry in self.standing]).encode()).hexdigest()[:16]

    @property
    def for_treasure(self) -> int:
        return experience.for_treasure(
            sum(round(each.value * treasure.GOLD) for each in self.finds)
        )

    @property
    def for_foes(self) -> int:
        return sum(each.xp for each in self.fights)


@dataclass(frozen=True)
class Portion:
    character: Character
    share: Share

    @property
    def new_total(self) -> int:
        return self.character.xp + self.share.xp

    @property
    def can_level_up(self) -> bool:
        rising = self.character.next_level
        return rising is not None and self.new_total >= rising[1]


def portions(total: int, characters: Sequence[Character]) -> tuple[list[Portion], int]:
    """With the remainder."""
    sharers = [Sharer(each.is_ally, each.xp_bonus) for each in characters]
    shares, remainder = experience.divide(total, sharers)
    return list(map(Portion, characters, shares)), remainder


def award(move: Move, earned: Earnings, total: int, characters: Sequence[Character]) -> None:
    given, remainder = portions(total, characters)
    if not any(each.share.xp for each in given):
        raise Refusal(_("That gives nobody any XP."), "extra")
    move.record(
        XpAwarded(
            total=total,
            remainder=remainder,
            shares=[XpShare(each.character.name, each.share.xp) for each in given],
            can_level_up=[each.character.name for each in given if each.can_level_up],
        )
    )
    move.concerns(*characters)
    for each in given:
        move.update(each.character, xp=fitting(each.new_total))
    # Otherwise a fight could be undone and ended again, or an undone award brought back
    # beside this one, and the same XP would be given twice.
    earns(move)
    for entry in earned.entries:
        move.trail.claims += [claim_on(move, entry.number), entry.claims("undone")]
