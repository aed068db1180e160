from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from sheets.models.fields import LARGEST_AMOUNT


def fitting(amount: int) -> int:
    if amount > LARGEST_AMOUNT:
        raise Refusal(_("That would make more than %(limit)d.") % {"limit": LARGEST_AMOUNT})
    return amount
