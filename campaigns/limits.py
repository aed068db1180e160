"""How long a list may grow."""

from typing import Any

from django.db.models import Manager, QuerySet
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal

LONGEST_LIST = 200


def check_room(rows: "Manager[Any] | QuerySet[Any]", adding: int = 1) -> None:
    if rows.count() + adding > LONGEST_LIST:
        message = _("This list holds %(limit)d at most. Remove something first.")
        raise Refusal(message % {"limit": LONGEST_LIST})
