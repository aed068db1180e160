"""The forecast's page. It is not live, or every roll at the table would start another."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts import rates
from campaigns.accounts.access import Policy
from campaigns.common.forms import NumberField
from campaigns.live.pages import live_page, still_page
from campaigns.refusals import Refusal, cleaned
from foes.models import MOST_FIGURES, Encounter
from rules.foes import USUAL_MORALE
from rules.forecast import CONFIDENCE, MOST_ROUNDS, Outlook
from scarbook.forecast.foretelling import can_fight, foretell
from sheets.models import Character


class GroundForm(forms.Form):
    reach = NumberField(
        range(1, MOST_FIGURES + 1), label=_("Foes that can reach the party"), required=False
    )


def line(growth: Sequence[Outlook], chance: str) -> list[dict[str, Any]]:
    """In percentages and not scaled, so that the chart's lettering keeps its size on a phone."""
    points: list[dict[str, Any]] = []
    for outlook in growth:
        point = {"y": f"{1 - getattr(outlook, chance).value:.1%}"}
        point["x"] = f"{outlook.foes / growth[-1].foes:.1%}"
        points.append({**point, "outlook": outlook, "before": points[-1] if points else point})
    return points


def page(request: TableRequest, encounter: Encounter) -> HttpResponse:
    characters = Character.living(request.member).prefetch_related("wounds", "protections")
    party = [each for each in characters if can_fight(each)]
    foes = list(encounter.foes.all())
    context: dict[str, Any] = {
        "log": {},
        "encounter": encounter,
        "foes": foes,
        "left_out": [each for each in characters if each not in party],
        "confidence": CONFIDENCE,
        "most_rounds": MOST_ROUNDS,
        "usual_morale": USUAL_MORALE,
        "reach": request.GET.get("reach", "").replace("\0", ""),
    }
    try:
        reach = cleaned(GroundForm(request.GET))["reach"]
        with rates.long_work(rates.FORECASTS, request.member.person_id):
            found = foretell(request.campaign, party, foes, reach)
    except Refusal as refusal:
        context["refusal"] = refusal
        response = live_page(request, "forecast/forecast.html", context, follows=())
        response.status_code = refusal.status
        return (
            rates.TooMany(rates.Places.WAIT).mark(response) if refusal.status == 429 else response
        )
    prepared = found.prepared
    context |= {
        "prepared": prepared,
        "chances": {
            _("Someone falls"): prepared.fall,
            _("A death"): prepared.death,
            _("A wipe-out"): prepared.wipe_out,
        },
        "means": {
            _("Wounds"): prepared.wounds,
            _("Traumas"): prepared.traumas,
            _("Stress"): prepared.stress,
            _("Rounds"): prepared.rounds,
        },
        "growth": found.growth,
        "deaths": list(zip(party, prepared.deaths, strict=True)),
        "lines": {chance: line(found.growth, chance) for chance in ("death", "wipe_out")},
    }
    return live_page(request, "forecast/forecast.html", context, follows=())


@shows(Policy.GM, Encounter)
def forecast(request: TableRequest, encounter: Encounter) -> HttpResponse:
    return still_page(request, lambda: page(request, encounter))
