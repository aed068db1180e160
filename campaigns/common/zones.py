from datetime import UTC, tzinfo
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest


def readers_zone(request: HttpRequest) -> tzinfo:
    """Pages show times by script. For what is copied or downloaded, the script leaves a cookie."""
    try:
        return ZoneInfo(unquote(request.COOKIES.get("zone", "UTC")))
    except (KeyError, ValueError, OSError):
        return UTC
