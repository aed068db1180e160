from typing import Any

from campaigns.live.regions import Region
from campaigns.models import Campaign
from scarbook.rulebook.figures import House, for_rules_page


class FullRules(Region[Campaign]):
    template = "rules/at_the_table.html#full"

    def context(self, row: Campaign) -> dict[str, Any]:
        return for_rules_page(House.of(row))


class ShortRules(FullRules):
    template = "rules/at_the_table.html#short"
