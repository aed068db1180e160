from typing import Any

from campaigns.models import Campaign
from live.regions import Region
from pictures.models import Handout


class OnShow(Region[Campaign]):
    template = "pictures/on_show.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        return {"picture": Handout.up(self.reader)}
