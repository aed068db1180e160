from typing import Any

from campaigns.live.regions import Region
from campaigns.models import Campaign
from foes.models import Encounter, Foe


class Prepared(Region[Campaign]):
    """The encounters and the bestiary."""

    template = "foes/prepared.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        return {
            "encounters": Encounter.prepared_for(self.reader).prefetch_related("foes"),
            "bestiary": Foe.in_bestiary(self.reader),
        }
