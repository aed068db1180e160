from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.live.pages import NO_LOG, live_page, still_page
from rules.actions import AVERAGE_SCORE
from scarbook.rulebook import chances, figures
from scarbook.rulebook.forms import OddsForm


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/rules.html", figures.for_rules_page())


def odds_asked_for(request: HttpRequest) -> dict[str, Any]:
    # A bare visit shows an ordinary roll, which explains the page better than an empty form.
    asked = any(name in request.GET for name in OddsForm.base_fields)
    form = OddsForm(request.GET if asked else {"score": AVERAGE_SCORE})
    if not form.is_valid():
        return {"form": form}
    chosen = chances.Chances(form.cleaned_data["score"], form.opposition)
    return {"form": form, "chosen": chosen, "chart": chances.chart(form.opposition)}


def odds(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/odds.html", odds_asked_for(request))


def at_the_table(request: TableRequest, context: dict[str, Any]) -> HttpResponse:
    """Render a page of the rules inside the campaign's frame, with its tabs and notices."""
    return live_page(request, "rules/at_the_table.html", context | NO_LOG, follows=())


@shows(Policy.MEMBER)
def short_rules(request: TableRequest) -> HttpResponse:
    return at_the_table(request, {"region": "scarbook.rulebook.regions.ShortRules"})


@shows(Policy.MEMBER)
def full_rules(request: TableRequest) -> HttpResponse:
    return at_the_table(request, {"region": "scarbook.rulebook.regions.FullRules"})


@shows(Policy.MEMBER)
def table_odds(request: TableRequest) -> HttpResponse:
    return still_page(request, lambda: at_the_table(request, odds_asked_for(request)))
