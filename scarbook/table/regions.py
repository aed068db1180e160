"""The regions of the sheet, the party, the table screen and the Table page, and a GM's knocks."""

from collections import Counter
from typing import Any

from campaigns.journal.kept import kept
from campaigns.journal.stamps import EVERYWHERE
from campaigns.live.regions import Region
from campaigns.models import Campaign, Knock, Member
from foes.entries import Listed
from foes.models import STANDING, Figure
from scarbook.play.party import WAITING, load_lines
from scarbook.play.scene import Scene, who_has_acted
from sheets.models import DEPARTED, Character, Fate
from sheets.moves import gear


@kept
def members(campaign: Campaign) -> dict[int, Member]:
    return Member.present(campaign).only("campaign", "is_gm", "person__name").in_bulk()


class SheetTop(Region[Character]):
    template = "play/sheet.html#top"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, ["wounds", "traumas", "conditions", "protections", "portraits"])


class SheetRest(Region[Character]):
    template = "play/sheet.html#rest"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, ["protections", "spells", "items"])


class InSight(Region[Character]):
    """A hit that fells nobody changes nothing here, and so costs the other sheets no request."""

    template = "play/sheet_fight.html#in_sight"
    narrows = {Figure: STANDING}

    def load(self, rows: list[Character]) -> None:
        scene = Scene(self.reader)
        self.foes = [
            Listed(foe.name, standing)
            for foe in scene.shown
            if (standing := len(scene.standing(foe)))
        ]

    def context(self, row: Character) -> dict[str, Any]:
        return {"foes": [] if row.fate in DEPARTED else self.foes}


class AtHand(Region[Character]):
    template = "play/sheet_fight.html#at_hand"

    def load(self, rows: list[Character]) -> None:
        self.foes = Scene(self.reader).shown
        load_lines(rows, ["items", "spells"] if self.foes else [])

    def context(self, row: Character) -> dict[str, Any]:
        if not self.foes:
            return {}
        spells = {each.name: each for each in row.prepared if not each.spent}
        has_undead = any(foe.undead and not foe.score_hidden for foe in self.foes)
        return {
            "weapons": gear.at_hand(row),
            "spells": list(spells.values())[:3],
            "turns": has_undead and row.turning_level,
        }


class SheetFight(Region[Character]):
    template = "play/sheet_fight.html"
    parts = {"in_sight": InSight, "at_hand": AtHand}

    def load(self, rows: list[Character]) -> None:
        self.acted = who_has_acted(self.reader)

    def context(self, row: Character) -> dict[str, Any]:
        return {"acted": row.pk in self.acted}


class Standing(Region[Character]):
    template = "table/party_row.html#standing"

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, ["wounds", "traumas", "conditions", "protections", "spells"])
        load_lines(rows, ["items"] if self.reader.is_gm else [])

    def context(self, row: Character) -> dict[str, Any]:
        if not self.reader.is_gm:
            return {}
        return {
            "weapons": [e.name for e in row.lines["items"] if e.is_weapon and e.is_at_hand],
            "spells": Counter(each.name for each in row.prepared if not each.spent).items(),
        }


class PartyRow(Region[Character]):
    template = "table/party_row.html"
    parts = {"standing": Standing}

    def load(self, rows: list[Character]) -> None:
        load_lines(rows, [*WAITING, "wounds", "protections", "portraits"])
        self.players = members(self.reader.campaign)
        self.acted = who_has_acted(self.reader)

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
        able = able_to_act(row) if scene.shown else ()
        yet_to_act = [name for pk, name in able if pk not in scene.acted]
        round_is_over = not (yet_to_act or scene.blows_are_due)
        return {"scene": scene, "yet_to_act": yet_to_act, "round_is_over": round_is_over}


class OnScreen(Region[Character]):
    template = "screen/page.html#character"

    def load(self, rows: list[Character]) -> None:
        lines = ["wounds", "traumas", "conditions", "protections", "spells", "open", "portraits"]
        load_lines(rows, lines)
        self.acted = who_has_acted(self.reader)

    def context(self, row: Character) -> dict[str, Any]:
        return {"acted": row.pk in self.acted, "keeps": False}


class MemberRow(Region[Member]):
    """Of characters it reads only what stamps everywhere: their names and players."""

    template = "table/people.html#member"
    narrows = {Character: EVERYWHERE}

    def load(self, rows: list[Member]) -> None:
        self.members = members(self.reader.campaign)
        self.owners = list(Character.visible_to(self.reader).values_list("owner", "name"))

    def context(self, row: Member) -> dict[str, Any]:
        plays = [name for owner, name in self.owners if owner == row.pk]
        return {"member": self.members.get(row.pk, row), "plays": plays}


class Played(Region[Campaign]):
    template = "table/people.html#played"
    narrows = {Character: EVERYWHERE}

    def load(self, rows: list[Campaign]) -> None:
        self.characters = list(Character.visible_to(self.reader).only("campaign", "name", "owner"))

    def context(self, row: Campaign) -> dict[str, Any]:
        players = members(row)
        return {"characters": [(each, players.get(each.owner_id or 0)) for each in self.characters]}


class Knocks(Region[Campaign]):
    template = "table/knocks.html"

    def context(self, row: Campaign) -> dict[str, Any]:
        knocks = list(Knock.waiting(row)) if self.reader.is_gm else []
        players = [each.pk for each in knocks if not each.needs_own_tap]
        return {"knocks": knocks, "players": players, "everyone": [each.pk for each in knocks]}
