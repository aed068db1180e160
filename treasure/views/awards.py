from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from campaigns.forms import all_chosen
from campaigns.refusals import Refusal, cleaned
from journal.door import moves
from journal.moves import Move
from play.scene import Scene
from play.views.cards import show_card
from sheets.models import Character
from treasure.moves import awards
from treasure.views.passing import amount_field

STALE = _("XP was awarded, or the finds and fights changed, since this was opened.")


class AwardForm(forms.Form):
    treasure = amount_field(_("Treasure"))
    foes = amount_field(_("Foes"))
    extra = amount_field(_("Extra"))

    def total(self) -> int:
        return sum(amount or 0 for amount in cleaned(self).values())


@shows(Policy.GM)
def award_tray(request: TableRequest) -> HttpResponse:
    """Opened bare, then previewed with its own fields. `refill` reads the log again."""
    earned, party = awards.Earnings(request.member), Character.living(request.member)
    data = request.GET.dict()
    if "basis" in data:
        sharing = [each for each in party if str(each.pk) in request.GET.getlist("characters")]
    else:
        sharing = [each for each in party if each.swaps_left is None]
    if "basis" not in data or "refill" in data:
        logged = {"treasure": str(earned.for_treasure), "foes": str(earned.for_foes)}
        data |= {**logged, "basis": earned.basis}
    form = AwardForm(data)
    total = form.total() if form.is_valid() else 0
    portions, remainder = awards.portions(total, sharing)
    by_character = {each.character: each for each in portions}
    scene = Scene(request.member)
    context = {
        "form": form,
        "basis": data["basis"],
        "stale": STALE if data["basis"] != earned.basis else "",
        "earned": earned,
        "fight_is_on": bool(scene.shown),
        "total": total,
        "remainder": remainder,
        "rows": [(each, by_character.get(each)) for each in party],
    }
    return render(request, "treasure/award_tray.html", context)


@moves(Policy.GM, answer=show_card)
def award(request: TableRequest, move: Move) -> None:
    earned = awards.Earnings(request.member)
    if request.POST.get("basis") != earned.basis:
        raise Refusal(str(STALE), status=409)
    sharing = all_chosen(request.POST, "characters", Character.living(request.member))
    awards.award(move, earned, AwardForm(request.POST).total(), sharing)
