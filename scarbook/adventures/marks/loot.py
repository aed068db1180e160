"""Coins and valuables. Those that are listed together make one find."""

import re
from dataclasses import dataclass

from campaigns.common.forms import ungrouped
from foes.statblocks.titles import NUMBER_WORDS
from rules.treasure import COPPER_IN, GOLD
from scarbook.adventures.marks.base import DICE, NUMBER, STARTS, Mark, pattern, sentence_around

MOST_VALUABLES = 20
LONGEST_NAME = 80
METALS = {
    "pp": ("pp|mp", "platinum", "platino"),
    "gp": ("gp|g\\.p|mo|m\\.o|po", "gold", "oro"),
    "ep": ("ep|e\\.p|me", "electrum", "elettro|electrum"),
    "sp": (
        "sp|s\\.p|m\\.a|pa|ma(?! (?:non|il|l[aoe]|i|gli|è|se|un[oa]?|solo)\\b)",
        "silver",
        "argento",
    ),
    "cp": ("cp|c\\.p|mr|m\\.r", "copper", "rame"),
}
COIN = "|".join(
    rf"(?P<{coin}>(?:{short})s?|{english}(?: pieces?| coins?|(?= ?[,.;)]| ?$| and\b| each\b))"
    rf"|(?:monet[ae]|pezz[oi]) (?:d['’]|di )(?:{italian}))"
    for coin, (short, english, italian) in METALS.items()
)
SUM = pattern(rf"{STARTS}(?P<amount>{DICE}|{NUMBER}) ?(?:{COIN})\b")
WORTH = pattern(
    r",? ?\(?\b(?P<each>each |ciascun[oa] |ognun[oa] )?"
    r"(?:(?:which|that) (?:is|are) |is |are |che )?"
    r"(?:worth|valued at|value(?: of|:)?|(?:del|dal|per un) valore(?: complessivo| totale)? di|"
    r"valore:?|vale|valgono|da)(?: about| up to| a total of| circa)? \Z|(?P<bracket> \()\Z"
)
EACH = pattern(r" (?:each|apiece|ea\b|ciascun[oa]|ognun[oa]|l['’]un[oa]|cadaun[oa])")
BEFORE_THE_NAME = pattern(
    r"[,:;.(•]|(?<!\S)[-–] |\b(?:and|or|is|are|holds?|contains?|containing|"
    r"wears?|wearing|has|have|lies?|"
    r"e|ed|è|sono|c['’]è|contiene|contengono|indossa)\b"
)
COUNTED = pattern(
    rf"(?<!#)\b(?:(?P<count>{DICE}|\d{{1,4}}|{'|'.join(NUMBER_WORDS)}) |"
    r"(?:an?|the|his|her|its|their|un[oa]?|il|l[aoe]|gli) |un['’])"
)
HOLDS = pattern(r"\b(?:bags?|chests?|pouch|sacks?|purse|coffer|box|coins|monete|borsa|forziere)\Z")
LISTED = pattern(r"\)?,? ?(?:and |e |ed |plus |\+ |& )?(?:an? |un[oa]? |un['’])?")


@dataclass(frozen=True)
class Loot(Mark):
    kind = "loot"

    coins: tuple[tuple[str, str], ...] = ()
    """Each coin, with a number or dice."""
    valuables: tuple[tuple[str, str, str], ...] = ()
    """A name, how many, and the worth of one in gp."""

    @property
    def purse(self) -> dict[str, str]:
        purse = {}
        for coin in dict(self.coins):
            amounts = [amount for each, amount in self.coins if each == coin]
            is_plain = all(map(str.isdecimal, amounts))
            purse[coin] = str(sum(map(int, amounts))) if is_plain else "+".join(amounts)
        return purse


def loot_in(text: str) -> list[Loot]:
    finds: list[Loot] = []
    for found in SUM.finditer(text):
        last = finds[-1] if finds else Loot(0, 0)
        new = valuable(text, found, last.end) or Loot(
            *found.span(), coins=((str(found.lastgroup), ungrouped(found["amount"])),)
        )
        fits = len(last.valuables) < MOST_VALUABLES
        if finds and fits and LISTED.fullmatch(text, last.end, new.start):
            coins, valuables = last.coins + new.coins, last.valuables + new.valuables
            finds[-1] = Loot(last.start, new.end, coins, valuables)
        else:
            finds.append(new)
    return finds


def valuable(text: str, price: re.Match[str], floor: int) -> Loot | None:
    """ "A pearl worth 100 gp", "3 gems (50 gp each)", or "four braziers, 50gp each"."""
    floor = max(floor, sentence_around(text, price.start(), price.end(), 120)[0])
    lead, each = text[floor : price.start()], EACH.match(text, price.end())
    worth = WORTH.search(lead)
    if not (worth or (each and lead.endswith(", "))):
        return None
    lead = lead[: worth.start()] if worth else lead[:-2]
    if worth and worth["bracket"] and not each and HOLDS.search(lead):
        return None
    start = max((stop.end() for stop in BEFORE_THE_NAME.finditer(lead)), default=0)
    counts = list(COUNTED.finditer(lead, start))
    counted = next((one for one in counts if one["count"]), counts[-1] if counts else None)
    name = lead[counted.end() if counted else start :].strip()
    if not name:
        return None
    start = counted.start() if counted else len(lead) - len(lead[start:].lstrip())
    count = (counted and counted["count"]) or ""
    if count and not (each or (worth and worth["each"])):  # the price is for them all
        name, count = f"{count} {name}", ""
    end = each.end() if each else price.end()
    end += "(" in text[floor + start : end] and text.startswith(")", end)
    quantity = str(NUMBER_WORDS.get(count.lower(), count))
    name = name[0].upper() + name[1:LONGEST_NAME]
    return Loot(floor + start, end, valuables=((name, quantity, in_gp(price)),))


def in_gp(price: re.Match[str]) -> str:
    amount, coin = ungrouped(price["amount"]), str(price.lastgroup)
    if amount.isdecimal():
        return str(int(amount) * COPPER_IN[coin] // GOLD)
    return amount if coin == "gp" else price[0]  # the tray asks for that in gp
