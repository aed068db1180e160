"""Rounds, unopposed blows, and calls for a roll."""

from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import structs

from campaigns.journal.facts import (
    ANY_SECRET,
    EVERYONE,
    Count,
    Facts,
    Group,
    OfCharacter,
    Readers,
)
from campaigns.journal.telling import Story
from foes.entries import Listed
from foes.telling import Fight, named


class Struck(OfCharacter):
    kind = "struck"
    readers = Readers(despite=("foes.foe", "foes.clash"))
    groups = (Group.HARM, Group.FIGHTS)

    blows: Count
    severity: str
    foe: str | None
    is_unseen: bool = False

    def for_players(self) -> Self:
        return structs.replace(self, foe=None) if self.is_unseen else self


class RoundBegun(Facts):
    kind = "round"
    readers = Readers(despite=ANY_SECRET)
    groups = (Group.FIGHTS,)

    round: Count

    def tell(self, story: Story) -> None:
        story.thread(Fight).resume()


class Toll(Listed):
    down: Count
    fled: bool


class FightEnded(Facts):
    kind = "fight_ended"
    moves_on = True
    readers = Readers(gm_facts=("xp",), despite=ANY_SECRET)
    groups = (Group.FIGHTS,)
    lasts = Q()

    rounds: Count
    foes: list[Toll]
    xp: Count = 0
    in_peace: bool = False

    def tell(self, story: Story) -> None:
        down = sum(foe.down for foe in self.foes)
        lasted = ngettext(
            "It ends after %(rounds)d round.", "It ends after %(rounds)d rounds.", self.rounds
        )
        tally = ngettext("%(down)d foe is down.", "%(down)d foes are down.", down)
        told = [lasted % {"rounds": self.rounds}, tally % {"down": down}]
        left = [Listed(foe.name, foe.count - foe.down) for foe in self.foes if foe.fled]
        if fled := [foe for foe in left if foe.count > 0]:
            told.append(_("Fled: %(foes)s.") % {"foes": named(fled)})
        fight = story.thread(Fight)
        fight.resume(self.foes)
        if self.in_peace:
            fight.end_in_peace()
        else:
            fight.end(" ".join(told))


class Called(Facts):
    kind = "called"
    readers = EVERYONE

    names: list[str]
    action: str = ""
    foe: str = ""
    opposing: Count | None = None
    effect: str = ""
    danger: str = ""
    words: str = ""


class CallDismissed(OfCharacter):
    kind = "call_dismissed"
    readers = EVERYONE
