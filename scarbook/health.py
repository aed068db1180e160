import os
from pathlib import Path

from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from campaigns.accounts.access import anyone
from campaigns.accounts.middleware import Handler
from campaigns.common.outages import Outage, report
from campaigns.models import Campaign
from scarbook import errors


@anyone
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def database_in_place(get_response: Handler) -> Handler:
    """SQLite goes on writing to a file that has been deleted, and all of that would be lost."""
    file = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not file.is_file():
        raise MiddlewareNotUsed
    opened = file.stat()

    def is_in_place() -> bool:
        try:
            return os.path.samestat(opened, file.stat())
        except OSError:
            return False

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_in_place():
            response = get_response(request)
            if request.method != "POST" or is_in_place():
                return response
        report(Outage.GONE, f"{file}. Put it back, or stop the server and restore a backup.")
        with translation.override(translation.get_language_from_request(request)):
            return errors.unavailable(request, Outage.GONE)

    return middleware
