"""The real settings, with one more route: the floor."""

from django.http import HttpResponse
from django.urls import include, path
from django.utils.functional import SimpleLazyObject

from scarbook.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def routes():
    from campaigns.accounts.access import signed_in

    floor = signed_in(lambda request: HttpResponse("ok"))
    return [path("floor/", floor), path("", include("scarbook.urls"))]


urlpatterns = SimpleLazyObject(routes)
