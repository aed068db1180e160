"""Prepares each template's source once, so that rendering it is right and has less to do."""

import re

from django.template import Origin
from django.template.loaders import filesystem

from scarbook.isolating import TOKEN, with_isolation

INDENTATION = re.compile(rf"(?P<token>{TOKEN.pattern})|(?<=\n ) +", re.DOTALL)


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        """Isolate the variables. Cut each indentation to one space, to save a fifth of a page."""
        source = INDENTATION.sub(lambda found: found["token"] or "", super().get_contents(origin))
        return with_isolation(source)
