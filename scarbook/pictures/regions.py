from typing import Any

from campaigns.live.regions import Region
from campaigns.models import Campaign
from scarbook.pictures.models import Handout


class OnShow(Region[Campaign]):
    template = "pictures/on_show.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        return {"picture": Handout.up(self.reader)}
