from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.actions import AVERAGE_SCORE
from scarbook.rulebook import chances, figures
from scarbook.rulebook.forms import OddsForm


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/rules.html", figures.for_rules_page())


def odds(request: HttpRequest) -> HttpResponse:
    # A bare visit shows an ordinary roll, which explains the page better than an empty form.
    asked = any(name in request.GET for name in OddsForm.base_fields)
    form = OddsForm(request.GET if asked else {"score": AVERAGE_SCORE})
    if not form.is_valid():
        return render(request, "rules/odds.html", {"form": form})
    chosen = chances.Chances(form.cleaned_data["score"], form.opposition)
    return render(
        request,
        "rules/odds.html",
        {"form": form, "chosen": chosen, "chart": chances.chart(form.opposition)},
    )
