from django.urls import include, path

from campaigns.accounts.access import anyone
from scarbook import errors, themes
from scarbook.health import healthz
from scarbook.rulebook import views as rules_pages

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("theme/", themes.choose, name="theme"),
    path("rules/", anyone(rules_pages.rules), name="rules"),
    path("rules/odds/", anyone(rules_pages.odds), name="odds"),
    path("", include("campaigns.accounts.urls")),
    path("", include("scarbook.table.urls")),
    path("", include("scarbook.chronicle.urls")),
    path("", include("scarbook.archive.urls")),
    path("c/<int:campaign>/", include("campaigns.journal.urls")),
    path("c/<int:campaign>/", include("sheets.urls")),
    path("c/<int:campaign>/", include("foes.urls")),
    path("c/<int:campaign>/", include("scarbook.play.urls")),
    path("c/<int:campaign>/", include("scarbook.treasure.urls")),
    path("c/<int:campaign>/", include("scarbook.expedition.urls")),
    path("c/<int:campaign>/", include("scarbook.forecast.urls")),
    path("c/<int:campaign>/", include("scarbook.adventures.urls")),
    path("c/<int:campaign>/", include("scarbook.notes.urls")),
    path("c/<int:campaign>/", include("scarbook.pictures.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
