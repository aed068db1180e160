"""Releases 0.1 and 0.2 read some of the game's state from the log. This works it out as rows.

The log is played from its start. Each entry yields the steps that a move would now leave in its
trail, so that it can still be undone. Rows and columns are named as in an export.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

Values = dict[str, Any]
Step = tuple[str, Values | None, Values | None]

ACT, RECEIPT, FAILED_SAVE = "sheets.act", "sheets.receipt", "sheets.failedsave"
CLASH, BLOW = "foes.clash", "foes.blow"
CHARACTER, CONSEQUENCE, FIGURE = "sheets.character", "play.consequence", "foes.figure"
MADE = (ACT, RECEIPT, FAILED_SAVE, CLASH, BLOW)
"""The kinds of row that it makes, with ids of its own. Other rows only get new columns."""
READ = {
    CHARACTER: ("name", "stress_boxes"),
    CONSEQUENCE: ("effective",),
    FIGURE: ("foe",),
    "foes.foe": ("attacks", "effect", "danger"),
    "sheets.protection": ("name", "weight"),
    "journal.entry": ("kind",),
}
"""What it must be told of the rows that exist."""
CAMPAIGN = "campaigns.campaign:0"
"""Stands for the campaign's own key."""
UNSET: Values = {
    "day_from": 0,
    **dict.fromkeys(["gold_origin", "taken_origin", "wound"]),
    **dict.fromkeys(["taken_harm", "taken_severity"], ""),
}
OTHER_ACTS = ("skill", "turning", "cast", "treated", "tended", "healed", "item_used")
HARMS = ("wound", "spell", "ammunition", "story")
SEVERITIES = ("minor", "serious", "critical")
STAKES = {"effect": ("none", "partial", "normal", "extra"), "danger": ("minor", "risky", "grave")}
SAVES = ("poison", "petrify", "blast", "wands", "spells", "wounds")


def whole(value: Any, least: int = 0, most: int = 1000) -> int:
    return max(least, min(int(value), most))


def among(value: Any, allowed: tuple[str, ...]) -> str:
    return str(value) if value in allowed else ""


def pk_of(key: str) -> int:
    return int(key.rpartition(":")[2])


class Old:
    """An entry, whose `touched` is still in the order in which its move touched the rows."""

    def __init__(self, entry: Mapping[str, Any]) -> None:
        self.number, self.kind, self.about = entry["number"], entry["kind"], entry["about"]
        self.is_secret, self.touched = entry["secret"], entry["touched"]
        self.facts = entry["facts"] | entry["gm_facts"]
        then = entry["facts"].get("then")
        self.events = [e for e in then if isinstance(e, dict)] if isinstance(then, list) else []

    def keys(self, label: str) -> list[str]:
        return [key for key in self.touched if key.startswith(f"{label}:")]

    def first(self, label: str) -> int | None:
        return next(map(pk_of, self.keys(label)), None)

    def event(self, kind: str) -> Values | None:
        return next((each for each in self.events if each.get("kind") == kind), None)

    def links(self) -> dict[str, str]:
        """Name the rows that were known by their place."""
        characters, traumas = self.keys(CHARACTER), iter(self.keys("sheets.trauma"))
        place = -1 if self.kind in ("tended", "treated") else 0  # the patient followed the healer
        links = {"subject": characters[place]} if len(characters) > 1 else {}
        for place, event in enumerate(self.events):
            if event.get("kind") in ("ran_out", "trauma_offered") and (key := next(traumas, "")):
                links[f"then.{place}"] = key
            elif event.get("kind") == "eased" and (wounds := self.keys("sheets.wound")):
                # A row's owner followed it, unless it had come already.
                at = self.touched.index(wounds[0])
                nearest = [*self.touched[at:], *reversed(self.touched[:at])]
                links |= {f"then.{place}": key for key in nearest[::-1] if key in characters}
        foes, listed = self.keys("foes.foe"), self.facts.get("foes")
        if self.kind == "foes_appear" and isinstance(listed, list) and len(listed) == len(foes):
            links |= {f"foes.{place}": key for place, key in enumerate(foes)}
        return links


class Replay:
    def __init__(
        self, campaign: Mapping[str, Any], known: Mapping[str, Values], struck: Iterable[Any]
    ) -> None:
        """Start from the `READ` columns by key in `known`, and each undo's `undoes` in `struck`."""
        self.campaign, self.known = campaign, known
        lists = (each for each in struck if isinstance(each, list))
        self.history: dict[int, list[Step]] = {n: [] for e in lists for n in e if type(n) is int}
        self.rows: dict[str, Values] = {}
        self.by_origin: dict[int, set[str]] = {}
        self.owing: dict[str, None] = {}
        """The keys of the receipts that may be unsettled, oldest first."""
        self.last_blows: dict[int, str] = {}
        self.met: set[int] = set()
        """The foes that have clashed in the present round."""
        self.ids = count(1)
        self.steps: list[Step] = []

    def play(self, entry: Old) -> list[Step]:
        self.steps = []
        with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            self.follow(entry)
        if entry.number in self.history:
            self.history[entry.number] = self.steps
        return self.steps

    def put(self, key: str, values: Values | None) -> None:
        """Make, change or delete a row, and note the step."""
        row, is_made = self.rows.get(key), key.partition(":")[0] in MADE
        if values is None:
            if row is not None:
                self.steps.append((key, self.rows.pop(key), None))
        elif row is None and is_made:
            if "origin" in values:  # or else it is a change to a row that has gone
                self.steps.append((key, None, values))
                self.rows[key] = values
                self.by_origin.setdefault(values["origin"], set()).add(key)
        else:
            now = UNSET | (row or {})
            if changed := {name: each for name, each in values.items() if now[name] != each}:
                self.steps.append((key, {name: now[name] for name in changed}, changed))
                self.rows[key] = (row or {}) | changed
        if key.startswith(RECEIPT):
            self.owing[key] = None

    def make(self, label: str, origin: int, **values: Any) -> str:
        key = f"{label}:{next(self.ids)}"
        if label == CLASH and origin > self.campaign["round_from"]:
            self.met.add(values["foe"])
        parents = [(CHARACTER, values.get("character"))]
        parents += [(FIGURE, values["figure"])] if label == BLOW else []
        if all(pk is None or f"{kind}:{pk}" in self.known for kind, pk in parents):
            self.put(key, {"origin": origin, **values})
        return key

    def made(self, label: str, origin: int) -> list[str]:
        keys = (key for key in self.by_origin.get(origin, ()) if key.startswith(f"{label}:"))
        return sorted((key for key in keys if key in self.rows), key=pk_of)

    def follow(self, entry: Old) -> None:
        facts, number, kind = entry.facts, entry.number, entry.kind
        if kind in ("undo", "redo"):
            for struck in facts["undoes"]:
                for key, before, _after in reversed(self.history.get(struck, [])):
                    self.put(key, before)
        elif kind in ("roll", "amended"):
            self.read_roll(entry)
        elif kind in OTHER_ACTS and not entry.is_secret:
            blank = {"spell": None, "item": None, "effect": "", "danger": ""}
            self.make(ACT, number, character=pk_of(entry.keys(CHARACTER)[0]), **blank)
        elif kind in ("struck", "dealt", "foe_hidden") and entry.keys("foes.foe"):
            self.clash(entry)
        elif kind in ("resisted", "absorbed", "taken", "wounded"):
            self.pay(entry)
        elif kind == "save" and entry.about:
            for key in self.made(FAILED_SAVE, entry.about):
                self.put(key, None)
        elif kind == "save" and not facts["succeeds"] and facts["save"] in SAVES:
            character = pk_of(entry.keys(CHARACTER)[0])
            self.make(FAILED_SAVE, number, character=character, which=facts["save"])
        elif kind == "starting_gold":
            self.put(entry.keys(CHARACTER)[0], {"gold_origin": number})
        elif kind in ("soaked", "hits_adjusted"):
            blow = self.last_blows.pop(pk_of(entry.keys(FIGURE)[0]), None)
            if blow and kind == "soaked":
                self.put(blow, {"marked": 0, "parried_by": str(facts.get("defence") or "–")[:200]})
        else:
            self.recover(entry)

    def read_roll(self, entry: Old) -> None:
        facts, origin = entry.facts, entry.about if entry.kind == "amended" else entry.number
        figures = entry.keys(FIGURE)[: max(1, facts.get("covered", 0))] if facts["foe"] else []
        foe = self.known.get(f"foes.foe:{entry.first('foes.foe')}", {})
        act: Values = {
            "spell": entry.first("sheets.spell") if facts["spell"] else None,
            "item": entry.first("sheets.item"),
        }
        for name, allowed in STAKES.items():  # what a foe may have suggested counts as the foe's
            is_foes = figures and (self.campaign["foes_from_numbers"] or foe.get(name))
            act[name] = "" if is_foes else among(facts["stated"].get(name), allowed)
        if entry.kind == "roll":
            self.make(ACT, origin, character=pk_of(entry.keys(CHARACTER)[0]), **act)
        else:
            for key in self.made(ACT, origin):
                self.put(key, act)
            for key in (*self.made(CLASH, origin), *self.made(BLOW, origin)):
                self.put(key, None)
            self.refund(entry)
        is_opposed = bool(facts["opposition"]) and not facts["opposition"]["is_save"]
        for key in figures:
            owner = self.known.get(key, {}).get("foe") or pk_of(entry.keys("foes.foe")[0])
            opposed = is_opposed and key == figures[0]
            self.make(CLASH, origin, foe=owner, figure=pk_of(key), opposed=opposed, blows=0)
        if figures and facts["hits"]:
            figure, hits = pk_of(figures[0]), {"stopped": 0, "parried_by": ""}
            hits |= {"dealt": whole(facts["hits"]), "marked": whole(facts["marked"])}
            self.last_blows.pop(figure, None)
            if not facts.get("scores"):  # 0.1 kept neither those nor a blow
                self.last_blows[figure] = self.make(BLOW, origin, figure=figure, **hits)

    def clash(self, entry: Old) -> None:
        key, campaign = entry.keys("foes.foe")[0], self.campaign
        if entry.kind == "struck":
            blows = whole(entry.facts["blows"], 1)
        elif entry.kind == "dealt":
            blows = whole(self.known.get(key, {}).get("attacks", 1), 1)
        else:
            blows = 0
            is_this_round = entry.facts["hidden"] and entry.number > campaign["round_from"]
            if not (is_this_round and (campaign["round"] > 1 or pk_of(key) in self.met)):
                return
        self.make(CLASH, entry.number, foe=pk_of(key), figure=None, opposed=False, blows=blows)

    def charge(self, entry: Old, cost: str, amount: int = 1, **row: int | None) -> None:
        origin = entry.about or entry.number
        same: Values = {"character": pk_of(entry.keys(CHARACTER)[0]), "cost": cost}
        same |= dict.fromkeys(["trauma", "protection", "spell", "item"]) | row
        for key in self.made(RECEIPT, origin):
            if same.items() <= self.rows[key].items():
                self.put(key, {"amount": self.rows[key]["amount"] + amount})
                return
        if amount:
            self.make(RECEIPT, origin, amount=amount, **same)

    def pay(self, entry: Old) -> None:
        facts, consequence = entry.facts, f"{CONSEQUENCE}:{entry.first(CONSEQUENCE)}"
        if entry.kind == "resisted":
            paid = whole(facts["cost"])
            if ran_out := entry.event("ran_out"):
                boxes = self.known[entry.keys(CHARACTER)[0]]["stress_boxes"]
                before = facts.get("stress_before")
                paid = max(0, boxes - ran_out["refill"]) - (
                    boxes - paid if before is None else before
                )
                self.charge(entry, "trauma", trauma=entry.first("sheets.trauma"))
            self.charge(entry, "stress", whole(paid, -100))
        for key in filter(self.known.__contains__, entry.keys("sheets.protection")):
            is_armour = bool(self.known[key]["weight"])
            uses = int(is_armour and bool(entry.event("dented")))
            if entry.kind == "absorbed" and self.known[key]["name"] == facts["what"]:
                uses = 1 + bool(is_armour and self.known.get(consequence, {}).get("effective"))
            self.charge(entry, "uses", uses, protection=pk_of(key))
        if entry.event("no_box"):
            self.charge(entry, "life")
        if entry.event("ammunition"):
            self.charge(entry, "ammunition", item=entry.first("sheets.item"))
        if entry.kind == "taken":
            if facts["harm"] == "spell":
                self.charge(entry, "spell", spell=entry.first("sheets.spell"))
            taken = {"taken_origin": entry.number, "wound": entry.first("sheets.wound")}
            harm, severity = among(facts["harm"], HARMS), among(facts["severity"], SEVERITIES)
            taken |= {"taken_harm": harm, "taken_severity": severity}
            self.put(entry.keys(CONSEQUENCE)[0], taken)

    def refund(self, entry: Old) -> None:
        """Follow a correction, by the kinds of entry that it struck through."""
        struck = {self.known.get(key, {}).get("kind") for key in entry.keys("journal.entry")}
        reopens = bool(struck & {"absorbed", "taken"})
        for key in self.made(RECEIPT, entry.about):
            if "resisted" in struck if self.rows[key]["cost"] in ("stress", "trauma") else reopens:
                self.put(key, None)
        for key in entry.keys(CONSEQUENCE) if reopens else ():
            self.put(key, {name: UNSET[name] for name in self.rows.get(key, ())})

    def unsettled(self) -> Iterator[tuple[str, Values]]:
        self.owing = {key: None for key in self.owing if self.rows.get(key, {}).get("amount")}
        kept = ("trauma", "ammunition")  # no rest gives these back
        self.owing = {key: None for key in self.owing if self.rows[key]["cost"] not in kept}
        return ((key, self.rows[key]) for key in list(self.owing))

    def recover(self, entry: Old) -> None:
        """Settle what has come back. The log does not say how much stress was marked, so stress
        that was cleared counts against the receipts first."""
        if entry.kind not in (
            "new_day",
            "spell_regained",
            "armour_cleared",
            "stress_cleared",
            "fate",
        ):
            return
        is_day = entry.kind == "new_day"
        cleared = dict.fromkeys(entry.keys(CHARACTER), int(entry.kind == "stress_cleared"))
        if is_day:
            self.put(CAMPAIGN, {"day_from": entry.number})
            by_name = {each["who"]: whole(each.get("stress", 0)) for each in entry.facts["reports"]}
            names = {key: self.known.get(key, {}).get("name") for key in cleared}
            cleared = {key: by_name.get(name, max(by_name.values())) for key, name in names.items()}
        for key, receipt in self.unsettled():
            owner, cost, amount = (
                f"{CHARACTER}:{receipt['character']}",
                receipt["cost"],
                receipt["amount"],
            )
            if cost == "stress" and cleared.get(owner):
                self.put(key, {"amount": max(0, amount - cleared[owner])})
                cleared[owner] = max(0, cleared[owner] - max(0, amount))
            elif f"sheets.protection:{receipt['protection']}" in entry.touched:
                self.put(key, {"amount": 0 if is_day else amount - 1})
            elif f"sheets.spell:{receipt['spell']}" in entry.touched or (
                cost == "life" and entry.kind == "fate" and owner in entry.touched
            ):
                self.put(key, {"amount": 0})


def plain_columns(entries: Iterable[Old]) -> dict[str, Values]:
    """Work out, from the entries that stand, the new columns that no undo needs to restore."""
    columns: dict[str, Values] = {}
    finds: dict[str, list[int]] = {}
    for entry in entries:
        if entry.kind == "handed_over":
            columns |= {key: {"handed_origin": entry.number} for key in entry.keys(CHARACTER)}
        elif entry.kind == "wandering_set":
            columns |= {key: {"origin": entry.number} for key in entry.keys("expedition.wandering")}
        for key in entry.keys("sheets.item") if entry.kind == "treasure" else ():
            finds.setdefault(key, []).append(entry.number)
    return columns | {key: {"earlier_finds": each[:-1]} for key, each in finds.items() if each[1:]}


PLAIN_KINDS = ("handed_over", "wandering_set", "treasure")
