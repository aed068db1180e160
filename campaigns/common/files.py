"""Sizes, and the names of downloads."""

from django.utils.http import content_disposition_header

MB = 1024**2


def as_download(name: str, content_type: str) -> dict[str, str]:
    disposition = content_disposition_header(True, name)
    return {"Content-Type": content_type, "Content-Disposition": str(disposition)}
