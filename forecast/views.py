"""The forecast's page. It is not live, or every roll at the table would start another."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts import rates
from accounts.access import Policy
from campaigns.access import TableRequest, shows
from campaigns.refusals import Refusal
from foes.models import Encounter
from forecast.foretelling import can_fight, foretell
from live.pages import still_page
from rules.foes import USUAL_MORALE
from rules.forecast import CONFIDENCE, MOST_ROUNDS, Outlook
from sheets.models import Character


def line(growth: Sequence[Outlook], chance: str) -> list[dict[str, Any]]:
    """In percentages and not scaled, so that the chart's lettering keeps its size on a phone."""
    points: list[dict[str, Any]] = []
    for outlook in growth:
        estimate = getattr(outlook, chance)
        heights = {"y": estimate.value, "low": estimate.low, "high": estimate.high}
        point = {name: f"{1 - height:.1%}" for name, height in heights.items()}
        point["x"] = f"{outlook.foes / growth[-1].foes:.1%}"
        points.append({**point, "outlook": outlook, "before": points[-1] if points else point})
    return points


def page(request: TableRequest, encounter: Encounter) -> HttpResponse:
    characters = Character.living(request.member).prefetch_related("wounds", "protections")
    party = [each for each in characters if can_fight(each)]
    foes = list(encounter.foes.all())
    context: dict[str, Any] = {
        "encounter": encounter,
        "foes": foes,
        "left_out": [each for each in characters if each not in party],
        "confidence": CONFIDENCE,
        "most_rounds": MOST_ROUNDS,
        "usual_morale": USUAL_MORALE,
    }
    try:
        with rates.long_work(rates.FORECASTS, request.user.pk):
            found = foretell(party, foes)
    except Refusal as refusal:
        context["refusal"] = refusal
        response = render(request, "forecast/forecast.html", context, status=refusal.status)
        return (
            rates.TooMany(rates.Places.WAIT).mark(response) if refusal.status == 429 else response
        )
    context |= {
        "prepared": found.prepared,
        "growth": found.growth,
        "deaths": list(zip(party, found.prepared.deaths, strict=True)),
        "lines": {chance: line(found.growth, chance) for chance in ("death", "wipe_out")},
    }
    return render(request, "forecast/forecast.html", context)


@shows(Policy.GM, Encounter)
def forecast(request: TableRequest, encounter: Encounter) -> HttpResponse:
    return still_page(request, lambda: page(request, encounter))
