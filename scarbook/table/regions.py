"""The regions of the sheet and the party, and the knocks that show on every page of a GM."""

from typing import Any

from campaigns.journal.kept import kept
from campaigns.live.regions import Region
from campaigns.models import Campaign, Knock, Member
from foes.entries import Listed
from foes.models import STANDING, Figure
from scarbook.play.party import AT_A_GLANCE, load_lines
from scarbook.play.scene import Scene
from sheets.models import DEPARTED, Character, Fate
from sheets.moves import gear


@kept
def members(campaign: Campaign) -> dict[int, Member]:
    return Member.present(campaign).only("person__name").in_bulk()


class SheetTop(Region[Character]):
    template = "play/sheet.html#top"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, ["wounds", "traumas", "conditions", "protections", "portraits"])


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
        load_lines(rows, [*AT_A_GLANCE, "portraits"])
        self.players = members(self.reader.campaign)
        self.acted = Scene(self.reader).acted

    def context(self, row: Character) -> dict[str, Any]:
        return {"player": self.players.get(row.owner_id or 0), "acted": row.pk in self.acted}


@kept
def able_to_act(campaign: Campaign) -> list[tuple[int, str]]:
    able = Character.present(campaign).filter(fate=Fate.ALIVE, swaps_left=None)
    return list(able.values_list("pk", "name"))


class Fight(Region[Campaign]):
    template = "play/scene.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        scene = Scene(self.reader)
        names = able_to_act(row) if scene.shown else ()
        return {
            "scene": scene,
            "yet_to_act": [name for pk, name in names if pk not in scene.acted],
        }


class Knocks(Region[Campaign]):
    template = "table/knocks.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        knocks = list(Knock.waiting(row)) if self.reader.is_gm else []
        players = [each.pk for each in knocks if not each.needs_own_tap]
        return {"knocks": knocks, "players": players, "everyone": [each.pk for each in knocks]}
