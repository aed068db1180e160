"""The regions of the sheet and the party, and the knocks that show on every page of a GM."""

from typing import Any

from django.db.models import prefetch_related_objects

from campaigns.live.regions import Region
from campaigns.models import Campaign, Knock, Member
from foes.entries import Listed
from foes.models import STANDING, Figure
from scarbook.play.party import load_lines
from scarbook.play.scene import Scene
from sheets.models import DEPARTED, Character, Fate
from sheets.moves import gear


class SheetTop(Region[Character]):
    template = "play/sheet.html#top"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, ["wounds", "traumas", "conditions", "protections"])
        prefetch_related_objects(rows, "portraits")


class SheetRest(Region[Character]):
    template = "play/sheet.html#rest"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, ["protections", "spells", "items"])


class SheetFight(Region[Character]):
    """A hit that fells nobody changes nothing here, and so costs the other sheets no request."""

    template = "play/sheet_fight.html"
    narrows = {Figure: STANDING}

    def load(self, rows: list[Character]) -> None:
        scene = Scene(self.reader)
        self.acted = scene.acted
        self.foes = [
            Listed(foe.name, standing)
            for foe in scene.shown
            if (standing := sum(not each.is_down for each in scene.figures[foe.pk]))
        ]
        self.has_undead = any(foe.undead and not foe.score_hidden for foe in scene.shown)
        load_lines(rows, ["items", "spells"] if self.foes else [])

    def context(self, row: Character) -> dict[str, Any]:
        if not self.foes or row.fate in DEPARTED:
            return {}
        spells = {each.name: each for each in row.prepared if not each.spent}
        return {
            "foes": self.foes,
            "acted": row.pk in self.acted,
            "weapons": gear.at_hand(row),
            "spells": list(spells.values())[:3],
            "turns": self.has_undead and row.turning_level,
        }


class PartyRow(Region[Character]):
    template = "table/party_row.html"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows)
        prefetch_related_objects(rows, "portraits")
        self.players = {member.pk: member for member in Member.visible_to(self.reader)}
        self.acted = Scene(self.reader).acted

    def context(self, row: Character) -> dict[str, Any]:
        return {"player": self.players.get(row.owner_id or 0), "acted": row.pk in self.acted}


class Fight(Region[Campaign]):
    template = "play/scene.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        scene = Scene(self.reader)
        able = Character.visible_to(self.reader).filter(fate=Fate.ALIVE, swaps_left=None)
        names = able.values_list("pk", "name") if scene.shown else ()
        return {
            "scene": scene,
            "yet_to_act": [name for pk, name in names if pk not in scene.acted],
            "last_blows": scene.last_blows.values() if self.reader.is_gm else (),
        }


class Knocks(Region[Campaign]):
    template = "table/knocks.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        knocks = list(Knock.waiting(row)) if self.reader.is_gm else []
        players = [each.pk for each in knocks if not each.needs_own_tap]
        return {"knocks": knocks, "players": players, "everyone": [each.pk for each in knocks]}
