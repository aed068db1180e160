"""When each part of a campaign last changed, as an entry's number: for GMs, and for players.

| a name such as                       | stands for                              |
| `campaign`                           | what shows everywhere                   |
| `links/notes.note`                   | the names that become links anywhere    |
| `sheets.wound`                       | any wound                               |
| `sheets.character:5`                 | that character, its lines, its entries  |
| `sheets.character:5/sheets.wound`    | its wounds                              |

They are kept on the campaign's row, which every request reads anyway, and so are in no trail.
"""

from collections.abc import Iterable

from campaigns.models import Campaign, Member, Row

EVERYWHERE = "campaign"
LINKS = "links/notes.note"
GMS, PLAYERS = 0, 1


def lines_name(owner: str, label: str) -> str:
    return f"{owner}/{label}"


def without_owner(name: str) -> str:
    """Return the label in a name that `lines_name` made, and any other name as it is."""
    return name.rpartition("/")[2] if ":" in name else name


def names_of(row: Row, fields: set[str]) -> set[str]:
    label, owners = row._meta.label_lower, row.owners()
    names = {
        label,
        *owners,
        *row.also_stamps(fields),
        *(lines_name(owner, label) for owner in owners),
    }
    return names | {EVERYWHERE} if row.shows_everywhere(fields) else names


def stored(campaign: Campaign) -> dict[str, list[int]]:
    """Of a campaign just imported or upgraded, all that is known is where its log stands."""
    return campaign.stamps or {EVERYWHERE: [campaign.at, campaign.at]}


def latest_change(campaign: Campaign, names: Iterable[str], side: int = GMS) -> int:
    stamps = stored(campaign)
    return max([stamps[name][side] for name in (EVERYWHERE, *names) if name in stamps], default=0)


class Touched:
    """The names that one move stamps."""

    def __init__(self) -> None:
        self.for_gms: set[str] = set()
        self.for_players: set[str] = set()
        self.summed_up: set[str] = set()

    def row(self, row: Row, fields: set[str]) -> None:
        """Call it before a change and after, so that a hand-over stamps both owners."""
        names = names_of(row, fields)
        self.for_gms |= names
        if not row.is_secret and (seen := fields - row.audience.hidden_fields(row)):
            self.for_players |= names if seen == fields else names_of(row, seen)
        if row.audience.summed_up:
            self.summed_up |= {row._meta.label_lower, *row.also_stamps(fields)}

    def everywhere(self) -> None:
        self.for_gms.add(EVERYWHERE)
        self.for_players.add(EVERYWHERE)

    def stamped(self, campaign: Campaign, number: int) -> dict[str, list[int]]:
        # Everything follows that one stamp, so older ones can go, and the list stays short.
        stamps = {} if EVERYWHERE in self.for_players else dict(stored(campaign))
        for name in self.for_gms:
            public = number if name in self.for_players else stamps.get(name, [0, 0])[PLAYERS]
            stamps[name] = [number, public]
        return stamps


class Stamps:
    """As one reader may know them."""

    def __init__(self, reader: Member) -> None:
        self.campaign, self.side = reader.campaign, GMS if reader.is_gm else PLAYERS

    def latest(self, names: Iterable[str] = ()) -> int:
        return latest_change(self.campaign, names, self.side)

    def changed_after(self, number: int) -> list[str]:
        stamps = stored(self.campaign).items()
        return sorted(name for name, both in stamps if both[self.side] > number)
