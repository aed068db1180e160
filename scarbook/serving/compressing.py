from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

PACKED = ("application/zip", "image/webp")


class GZipUnlessPacked(GZipMiddleware):
    """Skip what is compressed already, which would also pull a file through memory."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") in PACKED:
            return response
        return super().process_response(request, response)
