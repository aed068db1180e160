"""The later entries that stand on an entry, directly or through each other."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.journal.models import Entry
from campaigns.models import Campaign
from campaigns.refusals import Refusal

MOST_DEPENDANTS = 200
MOST_READ_UNDER_LOCK = 2000


def moved_on() -> Refusal:
    return Refusal(_("Too much has changed since then. Put it right by hand instead."))


class Dependants:
    """Finding them means reading all the log since the entry, which must keep no move waiting.

    So `search` reads it before the campaign's lock is taken, and under the lock `current` reads
    only what was found, and what has been written, struck through or brought back since.
    """

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.log = Entry.objects.filter(campaign=entry.campaign_id).order_by()
        self.found: list[int] = []
        self.read_to = entry.number

    def search(self, campaign: Campaign) -> None:
        self.found = self.among(self.log.filter(number__gt=self.entry.number))
        self.read_to = campaign.at

    def current(self) -> list[Entry]:
        """Newest first."""
        if len(self.found) <= MOST_DEPENDANTS:
            changed = self.log.filter(changed_at__gt=self.read_to).values_list("number", flat=True)
            unread = list(changed[: MOST_READ_UNDER_LOCK + 1])
            if len(unread) > MOST_READ_UNDER_LOCK:
                raise moved_on()
            later = [number for number in unread if number > self.entry.number]
            self.found = self.among(self.log.filter(number__in=[*self.found, *later]))
        if len(self.found) > MOST_DEPENDANTS:
            message = _(
                "More than %(limit)d later changes stand on that. Put it right by hand instead."
            )
            raise Refusal(message % {"limit": MOST_DEPENDANTS})
        return list(self.log.filter(number__in=self.found).order_by("-number"))

    def among(self, entries: QuerySet[Entry]) -> list[int]:
        """It stops at one past the limit."""
        first = self.entry.number
        chain = {first}
        claimed, needed = set(self.entry.trail["claims"]), set(self.entry.trail["needs"])
        claimed.update(self.entry.trail.get("guards", ()))
        standing = entries.filter(undone=False, trail__isnull=False).order_by("number")
        columns = ("number", "about", "facts__undoes", "trail__claims", "trail__needs")
        rows = standing.values_list(*columns, "trail__rests_on")
        for number, about, undoes, claims, needs, rests_on in rows.iterator():
            if undoes and min(undoes) > first:
                continue  # it and what it undid cancel out
            if (
                about in chain
                or claimed.intersection(claims + needs + (rests_on or []))
                or needed.intersection(claims)
            ):
                chain.add(number)
                claimed.update(claims)
                needed.update(needs)
                if len(chain) - 1 > MOST_DEPENDANTS:
                    break
        return sorted(chain - {first})
