from accounts.access import Policy
from campaigns.access import TableRequest
from foes.models import Figure
from foes.moves import hits
from journal.door import moves
from journal.moves import Move
from journal.seen import as_seen


@moves(Policy.GM, Figure)
def mark(request: TableRequest, move: Move, figure: Figure) -> None:
    hits.adjust(move, figure, 1)


@moves(Policy.GM, Figure)
def clear(request: TableRequest, move: Move, figure: Figure) -> None:
    hits.adjust(move, figure, -1)


@moves(Policy.GM, Figure)
def put(request: TableRequest, move: Move, figure: Figure) -> None:
    hits.set_down(move, figure, down=request.POST.get("down") == "on")


@moves(Policy.GM, Figure)
def soak(request: TableRequest, move: Move, figure: Figure) -> None:
    as_seen(request, taken=figure.taken)
    hits.soak(move, figure, request.POST.get("defence", ""))
