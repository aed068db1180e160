"""Awarding XP, which pays off the ledger's lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.ledger import moves as ledger
from campaigns.ledger.models import Earning, Source
from campaigns.models import Member
from campaigns.refusals import Refusal
from rules import experience
from rules.experience import Share, Sharer
from scarbook.treasure.entries import XpAwarded, XpShare, XpStruck
from sheets.models import Character
from sheets.moves.amounts import fitting


class Due:
    """The XP that waits to be awarded. For GMs only."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.lines = list(Earning.visible_to(member))
        self.by_source = {
            source.value: [line for line in self.lines if line.source == source]
            for source in Source
        }
        self.amounts = {source: ledger.whole_xp(each) for source, each in self.by_source.items()}
        self.total = sum(self.amounts.values())

    @property
    def basis(self) -> str:
        """Digest the lines and the last award, so that a form can tell that it is stale."""
        lines = [(line.pk, line.hundredths) for line in self.lines]
        given = self.member.campaign.award_origin
        return sha256(str([given, lines]).encode()).hexdigest()[:16]

    def left_after(self, amounts: dict[str, int]) -> int:
        return sum(max(0, xp - amounts.get(source, 0)) for source, xp in self.amounts.items())


@dataclass(frozen=True)
class Portion:
    character: Character
    share: Share

    @property
    def new_total(self) -> int:
        return self.character.xp + self.share.xp

    @property
    def can_level_up(self) -> bool:
        return self.character.could_level_up(self.new_total)


def portions(total: int, characters: Sequence[Character]) -> tuple[list[Portion], int]:
    """With the remainder."""
    sharers = [Sharer(each.is_ally, each.xp_bonus) for each in characters]
    shares, remainder = experience.divide(total, sharers)
    return list(map(Portion, characters, shares)), remainder


def award(move: Move, due: Due, amounts: dict[str, int], characters: Sequence[Character]) -> None:
    """The amounts are by source. An extra one pays off no line."""
    total = sum(amounts.values())
    given, remainder = portions(total, characters)
    if not any(each.share.xp for each in given):
        raise Refusal(_("That gives nobody any XP."), "extra")
    move.update(move.campaign, award_origin=move.number)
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
    for source, lines in due.by_source.items():
        ledger.pay(move, lines, amounts.get(source, 0))


def strike_out(move: Move, line: Earning) -> None:
    move.record(XpStruck(words=line.words, xp=line.amount))
    move.delete(line)
