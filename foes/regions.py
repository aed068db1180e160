from typing import Any

from campaigns.live.regions import Region
from campaigns.models import Campaign
from foes.models import Encounter


class Prepared(Region[Campaign]):
    """The encounters, each with its foes."""

    template = "foes/prepared.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        return {"encounters": Encounter.prepared_for(self.reader).prefetch_related("foes")}
