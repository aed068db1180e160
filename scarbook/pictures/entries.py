"""The kinds of entry about pictures."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.journal.facts import Facts, Group
from campaigns.journal.telling import with_words


class PictureChanged(Facts):
    """It names nothing, since the page may be hidden later."""

    kind = "picture_changed"

    added: bool


class PictureShown(Facts):
    kind = "picture_shown"
    discloses = True
    groups = (Group.REMARKS,)
    is_for_everyone = True

    title: str

    def recap(self) -> Iterator[str]:
        yield with_words(_("The GM shows a picture."), self.title)


class PicturePutAway(Facts):
    kind = "picture_put_away"
