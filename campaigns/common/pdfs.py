"""Telling a PDF by its content."""

import re

HEADER = re.compile(rb"%PDF-\d\.\d")
FIRST_OBJECT = re.compile(rb"\d\s+\d+\s+obj\b")


def pdf_in(data: bytes) -> bytes | None:
    """Return the PDF without what a mailer or a web server put before it, or None.

    A text that only mentions the header is no PDF, nor is a ZIP that holds one.
    """
    if data.startswith(b"%PDF-"):
        return data
    header = None if data.startswith(b"PK\x03\x04") else HEADER.search(data)
    if header and FIRST_OBJECT.search(data, header.end(), header.end() + 1024):
        return data[header.start() :]
    return None
