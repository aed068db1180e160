"""The regions of the sheet and the party."""

from typing import Any

from campaigns.models import Campaign, Member
from live.regions import Region
from play.party import load_condition
from play.scene import Scene
from sheets.models import Character, Fate


class Sheet(Region[Character]):
    template = "play/sheet.html#sheet"

    def load(self, rows: list[Character]) -> None:
        load_condition(rows, ["wounds", "traumas", "protections", "spells", "items"])


class PartyRow(Region[Character]):
    template = "table/party_row.html"

    def load(self, rows: list[Character]) -> None:
        load_condition(rows)
        self.players = {member.pk: member for member in Member.visible_to(self.reader)}
        self.acted = Scene(self.reader).acted  # an act is an entry that concerns its character

    def context(self, row: Character) -> dict[str, Any]:
        return {"player": self.players.get(row.owner_id or 0), "acted": row.pk in self.acted}


class Fight(Region[Campaign]):
    template = "play/scene.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        scene = Scene(self.reader)
        able = Character.visible_to(self.reader).filter(fate=Fate.ALIVE, swaps_left=None)
        names = able.values_list("pk", "name") if scene.shown else ()
        return {"scene": scene, "yet_to_act": [name for pk, name in names if pk not in scene.acted]}
