"""The kinds of entry about the people at the table."""

from campaigns.journal.facts import Facts, OfCharacter, Part


class OfPerson(Facts):
    who: str


class Joined(OfPerson):
    kind = "joined"
    can_be_undone = False


class Renamed(OfPerson):
    kind = "renamed"
    can_be_undone = False


class Left(OfPerson):
    kind = "left"


class Removed(OfPerson):
    kind = "removed"


class RoleChanged(OfPerson):
    kind = "role"

    is_gm: bool


class Knocked(OfPerson):
    kind = "knocked"
    can_be_undone = False


class KnockWithdrawn(OfPerson):
    kind = "knock_withdrawn"
    can_be_undone = False


class LetIn(Facts):
    kind = "let_in"

    names: list[str]


class TurnedAway(Facts):
    kind = "turned_away"

    names: list[str]


class DeviceShutOut(OfPerson):
    kind = "device_shut_out"


class PhoneReplaced(OfPerson):
    kind = "phone_replaced"


class SeatMoved(OfPerson):
    """Only stored logs hold it."""

    kind = "seat_moved"

    to: str


class HandedOver(OfCharacter):
    kind = "handed_over"

    to: str


class InviteReplaced(Facts):
    kind = "invite_replaced"


class ScreenLinked(Facts):
    kind = "screen_linked"

    replaced: bool


class ScreenRevoked(Facts):
    kind = "screen_revoked"


class Deleted(Facts):
    kind = "deleted"

    what: str
    deleted: bool


class FormerPlayer(Part):
    who: str
    player: str


class CampaignImported(Facts):
    kind = "campaign_imported"
    can_be_undone = False

    players: list[FormerPlayer]
