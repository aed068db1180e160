"""The stakes that a GM set for an open roll tray, which its page sends back with every request.

Each answer names the roll that it was meant for, so one that has lapsed simply matches nothing.
"""

from dataclasses import dataclass
from hashlib import sha256

from django.db.models import Max

from campaigns.journal.facts import kinds_where
from campaigns.journal.models import Entry
from campaigns.models import Campaign
from rules.stakes import Danger, Effect, Stakes
from scarbook.play.moves.rolling import Attempt
from sheets.models import Character


def moved_on(campaign: Campaign) -> int | None:
    """Find the number of the entry with which the party last moved on. A room's name may be a
    secret, but the party knows that it has moved."""
    kinds = kinds_where(lambda each: each.moves_on)
    entries = Entry.objects.filter(campaign=campaign, kind__in=kinds, number__gte=campaign.day_from)
    return entries.filter(undone=False).order_by("number").values_list("number", flat=True).last()


@dataclass(frozen=True)
class Told:
    answers: dict[str, str]
    """By name, the oldest first; see `campaigns.live.passing.answers`."""
    moment: str
    """Changes when the party moves on, with a call, and with the character's next act."""

    @classmethod
    def to(cls, character: Character, answers: dict[str, str]) -> "Told":
        campaign, calls = character.campaign, [each.pk for each in character.lines["calls"]]
        acted = character.acts.aggregate(last=Max("origin"))["last"]
        return cls(answers, repr((campaign.epoch, character.pk, moved_on(campaign), acted, calls)))

    def deed(self, attempt: Attempt) -> str:
        named = f"{self.moment} {attempt.action} {attempt.spell and attempt.spell.name}"
        return sha256(named.encode()).hexdigest()[:10]

    def occasion(self, attempt: Attempt) -> str:
        """Name this action or spell against this foe, now. The answers' names begin with it."""
        return f"{self.deed(attempt)}-{attempt.target.foe_id if attempt.target else 0}-"

    def stakes(self, attempt: Attempt) -> Stakes:
        effect, danger = (
            self.answers.get(self.occasion(attempt) + e) for e in ("effect", "danger")
        )
        return Stakes(
            next((each for each in Effect if each == effect), None),
            next((each for each in Danger if each == danger), None),
        )

    def last_foe(self, attempt: Attempt) -> str | None:
        """Find the id of the foe in the latest answer about this deed, which is "0" for none."""
        deed = self.deed(attempt)
        names = (name.split("-") for name in reversed(self.answers))
        return next((parts[1] for parts in names if parts[:1] == [deed] and parts[1:]), None)
