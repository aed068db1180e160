"""A retainer's terms in a character's file, which does not hold their employer."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.common.bidi import isolated
from campaigns.models import Member
from scarbook.archive import checking
from scarbook.expedition.models import Service
from sheets.models import Character


class Terms(msgspec.Struct, forbid_unknown_fields=True):
    employer: str
    """A character's name."""
    wage: int
    loyalty: int

    def worded(self, employer: str) -> str:
        message = _("Serves %(employer)s for %(wage)d gp a day, with a loyalty of %(loyalty)d.")
        return message % {"employer": employer, "wage": self.wage, "loyalty": self.loyalty}

    def __str__(self) -> str:
        return self.worded(isolated(self.employer))

    def employer_for(self, member: Member) -> Character | None:
        """Find the one character of that name whom the importer keeps, and so may commit to pay."""
        named = Character.living(member).filter(name=self.employer)
        found = [each for each in named if each.is_kept_by(member)]
        return found[0] if len(found) == 1 else None


def terms_of(character: Character) -> Terms | None:
    service = Service.running(character.campaign).filter(character=character).first()
    return Terms(service.employer.name, service.wage, service.loyalty) if service else None


def clean_terms(given: Any) -> Terms | None:
    if given is None:
        return None
    try:
        terms = msgspec.convert(given, Terms)
    except msgspec.ValidationError as error:
        raise checking.wrong("“service”") from error
    checking.clean_row(Character, 1, {"name": terms.employer})
    row = {"character": 1, "employer": 1, "wage": terms.wage, "loyalty": terms.loyalty}
    checking.clean_row(Service, 1, row)
    return terms
