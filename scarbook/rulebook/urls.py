from django.urls import path

from campaigns.accounts.access import anyone
from scarbook.rulebook import views

urlpatterns = [
    path("rules/", anyone(views.rules), name="rules"),
    path("rules/odds/", anyone(views.odds), name="odds"),
    path("c/<int:campaign>/rules/", views.short_rules, name="short-rules"),
    path("c/<int:campaign>/rules/full/", views.full_rules, name="full-rules"),
    path("c/<int:campaign>/rules/odds/", views.table_odds, name="table-odds"),
]
