"""The page of every adventure's tables."""

from django.db.models import Prefetch
from django.http import HttpResponse

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.forms import maybe_chosen
from campaigns.live.pages import live_page
from scarbook.adventures.models import MOST_TABLES, Adventure, RollTable

AT_FIRST = 20


@shows(Policy.GM)
def tables(request: TableRequest) -> HttpResponse:
    """List the first tables of each adventure, or all those of the one that is asked for."""
    adventures, most = Adventure.visible_to(request.member), AT_FIRST
    if chosen := maybe_chosen(request.GET, "adventure", adventures):
        adventures, most = adventures.filter(pk=chosen.pk), MOST_TABLES
    first = Prefetch("tables", RollTable.objects.defer("rows")[: most + 1], "listed")
    context = {"adventures": adventures.prefetch_related(first), "most": most}
    follows = [model._meta.label_lower for model in (Adventure, RollTable)]
    return live_page(request, "adventures/tables.html", context, follows)
