from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.forms import all_chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.ledger.models import Earning
from campaigns.limits import LONGEST_LIST
from campaigns.refusals import Refusal, cleaned
from scarbook.play.scene import Scene
from scarbook.play.views.cards import show_card
from scarbook.treasure.moves import awards
from scarbook.treasure.views.passing import amount_field
from sheets.models import Character

STALE = _("XP was awarded, or the finds and fights changed, since this was opened.")


class AwardForm(forms.Form):
    treasure = amount_field(_("Treasure"))
    foes = amount_field(_("Foes"))
    extra = amount_field(_("Extra"))

    def amounts(self) -> dict[str, int]:
        return {name: amount or 0 for name, amount in cleaned(self).items()}


@shows(Policy.GM)
def award_tray(request: TableRequest) -> HttpResponse:
    """Opened bare, then previewed with its own fields. `refill` reads the ledger again."""
    due, party = awards.Due(request.member), Character.living(request.member)
    data = request.GET.dict()
    if "basis" in data:
        sharing = [each for each in party if str(each.pk) in request.GET.getlist("characters")]
    else:
        sharing = [each for each in party if each.swaps_left is None]
    if "basis" not in data or "refill" in data:
        data |= {source: str(xp) for source, xp in due.amounts.items()} | {"basis": due.basis}
    form = AwardForm(data)
    amounts = form.amounts() if form.is_valid() else {}
    total = sum(amounts.values())
    portions, remainder = awards.portions(total, sharing)
    by_character = {each.character: each for each in portions}
    scene = Scene(request.member)
    context = {
        "form": form,
        "basis": data["basis"],
        "stale": STALE if data["basis"] != due.basis else "",
        "lines": due.lines[:LONGEST_LIST],
        "stays_due": due.left_after(amounts),
        "fight_is_on": bool(scene.shown),
        "total": total,
        "remainder": remainder,
        "rows": [(each, by_character.get(each)) for each in party],
    }
    return render(request, "treasure/award_tray.html", context)


@moves(Policy.GM, answer=show_card)
def award(request: TableRequest, move: Move) -> None:
    due = awards.Due(request.member)
    if request.POST.get("basis") != due.basis:
        raise Refusal(str(STALE), status=409)
    sharing = all_chosen(request.POST, "characters", Character.living(request.member))
    awards.award(move, due, AwardForm(request.POST).amounts(), sharing)


@moves(Policy.GM, Earning)
def strike_out(request: TableRequest, move: Move, line: Earning) -> None:
    as_seen(request, xp=line.xp)
    awards.strike_out(move, line)
