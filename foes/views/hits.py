from campaigns.access import TableRequest
from campaigns.accounts.access import Policy
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from foes.models import Blow, Figure, Foe
from foes.moves import hits, learning


@moves(Policy.GM, Figure)
def mark(request: TableRequest, move: Move, figure: Figure) -> None:
    hits.adjust(move, figure, 1)


@moves(Policy.GM, Figure)
def clear(request: TableRequest, move: Move, figure: Figure) -> None:
    hits.adjust(move, figure, -1)


@moves(Policy.GM, Figure)
def put(request: TableRequest, move: Move, figure: Figure) -> None:
    hits.set_down(move, figure, down=request.POST.get("down") == "on")


@moves(Policy.GM, Blow)
def soak_blow(request: TableRequest, move: Move, blow: Blow) -> None:
    as_seen(request, marked=blow.marked)
    hits.soak(move, blow, request.POST.get("defence", ""))


@moves(Policy.GM, Blow)
def let_past(request: TableRequest, move: Move, blow: Blow) -> None:
    hits.let_past(move, blow)


@moves(Policy.GM, Blow)
def harmless(request: TableRequest, move: Move, blow: Blow) -> None:
    learning.make_harmless(move, blow)


@moves(Policy.GM, Foe)
def tell_harm(request: TableRequest, move: Move, foe: Foe) -> None:
    if request.POST.get("hidden") == "on":
        learning.hide(move, foe)
    else:
        learning.tell(move, foe)
