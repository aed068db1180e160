from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/rules.html")


def odds(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/odds.html")
