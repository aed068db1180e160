from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from accounts.access import anyone
from campaigns.models import Campaign


@anyone
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
