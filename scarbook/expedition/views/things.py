from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest
from campaigns.accounts.access import Policy
from campaigns.journal.door import Question, moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.journal.tags import to
from scarbook.expedition.moves import lights, things
from scarbook.play.views import casting
from scarbook.play.views.cards import show_card
from sheets.models import Item


@moves(Policy.KEEPER, Item)
def light(request: TableRequest, move: Move, item: Item) -> None:
    as_seen(request, holder=item.character_id, quantity=item.quantity, charges=item.charges)
    lights.light(move, item)


def aim_tray(request: TableRequest, item: Item, context: dict[str, object]) -> HttpResponse:
    more = {"item": item, "address": to("use-item", item)}
    return render(request, "expedition/aim_tray.html", context | more)


@moves(Policy.KEEPER, Item, answer=show_card)
def use(request: TableRequest, move: Move, item: Item) -> None:
    """One that holds a spell first asks at whom, as casting it would."""
    as_seen(request, holder=item.character_id, quantity=item.quantity, charges=item.charges)
    spell = things.spell_in(item, things.holder_of(item))
    if spell is None:
        things.use(move, item)
    elif "aimed" in request.POST:
        things.use(move, item, spell, **casting.aim(request, spell))
    else:
        raise Question(aim_tray(request, item, casting.choices(request, spell)))
