"""The kinds of entry about pictures."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.journal.facts import EVERYONE, Facts, Group
from campaigns.journal.telling import with_words


class PictureChanged(Facts):
    """It names nothing, since the page may be hidden later."""

    kind = "picture_changed"
    readers = EVERYONE

    added: bool


class PictureShown(Facts):
    kind = "picture_shown"
    readers = EVERYONE
    discloses = True
    groups = (Group.REMARKS,)
    is_for_everyone = True

    title: str

    def recap(self) -> Iterator[str]:
        yield with_words(_("The GM shows a picture."), self.title)


class PicturePutAway(Facts):
    kind = "picture_put_away"
    readers = EVERYONE
