from django import template

from archive import shapes
from campaigns.models import Campaign
from journal.models import Entry

register = template.Library()


@register.simple_tag
def former_players(campaign: Campaign) -> list[dict[str, str]]:
    """Who played whom before the campaign was imported, until each is handed over."""
    arrival = Entry.objects.filter(campaign=campaign, kind="campaign_imported").first()
    if not (arrival and shapes.fits(arrival.facts, {"players": [{"who": str, "player": str}]})):
        return []
    waiting = set(campaign.characters.filter(owner=None).values_list("name", flat=True))
    return [each for each in arrival.facts["players"] if each["who"] in waiting]
