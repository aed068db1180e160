"""What a find holds, and how a sum of money is written or asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import notation
from rules.treasure import COPPER_IN, GOLD
from scarbook.adventures.reading.prose.amounts import DICE, NUMBER, SPELT_OUT, STARTS
from scarbook.adventures.reading.prose.phrases import (
    LINKS,
    any_of,
    pattern,
)

LONGEST_NAME = 80
METALS = {
    "pp": ("pp|mp", "platinum", "platino"),
    "gp": (r"gp|g\.p|mo|m\.o|po|g(?! of| di|\.p)", "gold", "oro"),
    "ep": (r"ep|e\.p|me", "electrum", "elettro|electrum"),
    "sp": (
        r"sp|s\.p|m\.a|pa|ma(?! (?:non|il|l[aoe]|i|gli|è|se|un[oa]?|solo)\b)",
        "silver",
        "argento",
    ),
    "cp": (r"cp|c\.p|mr(?!:? ?\d)|m\.r", "copper", "rame"),
}
COIN = "|".join(
    rf"(?P<{coin}>(?:{short})(?:['’]?s)?|(?:(?:old|loose|ancient) )?{english}"
    rf"(?: pieces?| coins?| bits|s?(?= ?[,.;()\n]| ?$| (?:{LINKS}|lies?)\b))|pieces of {english}"
    rf"|(?:monet[ae]|pezz[oi]) (?:d['’]|di )(?:{italian}))"
    for coin, (short, english, italian) in METALS.items()
)
SPACED = r"(?<!room )(?<!area )(?<!stanza )[1-9]\d{0,2}(?: \d{3})+"
AMOUNT = rf"{DICE}|\d{{1,3}}[-–]\d{{1,3}}|\d{{1,3}}(?:\.\d\d?)?k|{SPACED}|{NUMBER}|{SPELT_OUT}(?= )"
SUM = pattern(rf"(?:{STARTS}|(?<=\d[x×]))(?P<amount>{AMOUNT}) ?(?:{COIN})\b")
COUNT = rf"(?P<count>{DICE}|\d{{1,4}}|{SPELT_OUT})"
HOLDING = any_of(
    "holds? contains? containing hides? conceals? wears? wearing carry carries has have lies? "
    "finds? keeps? contiene contengono nasconde indossa porta ha hanno c['’]è ci.sono"
)
ASKING = any_of(
    "accept(?:s|ed) asks?(?:ing)? admission charg(?:es?|ing) costs? fees? tolls? fares? "
    "expects? fined fine.of ransom prices?d? lost(?=.$) spent who.pays "
    "(?<!will.)pay(?:ing|ment)? paid demands? "
    "wants? brib(?:es?|ed) hired? rents? sells? buys? wagers? bets? play.for owes? chied[eo]\\w* "
    "costa(?:no)? pedaggio prezzo paga(?:re|ndo) vend[eo]\\w* esige vuole tariffa"
)
DEALING = pattern(
    rf"\b(?:(?P<asks>{ASKING})|{HOLDING}|reward\w*|ricompens\w+|pays|will pay|worth)\b"
)


@dataclass(frozen=True)
class Thing:
    name: str
    count: str = ""
    price: str = ""
    """Of one: a number or dice."""
    coin: str = "gp"

    @property
    def gp(self) -> float | None:
        """Return what one is worth, which for dice is their mean."""
        return notation.mean_of(self.price) * COPPER_IN[self.coin] / GOLD if self.price else None


@dataclass(frozen=True)
class Find:
    start: int
    end: int
    coins: tuple[tuple[str, str], ...] = ()
    """Each coin, with a number or dice."""
    things: tuple[Thing, ...] = ()
    types: tuple[str, ...] = ()


def purse_of(coins: Sequence[tuple[str, str]]) -> dict[str, str]:
    purse = {}
    for coin in dict(coins):
        said = [amount for each, amount in coins if each == coin]
        purse[coin] = str(sum(map(int, said))) if all(map(str.isdecimal, said)) else "+".join(said)
    return purse


def is_asked(text: str, first: int, at: int) -> bool:
    """Tell by the last word of its sentence that says who has it or wants it."""
    return any(each["asks"] for each in list(DEALING.finditer(text, first, at))[-1:])
