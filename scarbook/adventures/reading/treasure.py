"""Coins, things and treasure types. Those that are listed together make one find."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from foes.statblocks.prose import speaks_of
from rules import notation
from rules.treasure import COPPER_IN, GOLD
from scarbook.adventures.reading import amounts
from scarbook.adventures.reading.amounts import DICE, NUMBER, SPELT_OUT, STARTS, plainly
from scarbook.adventures.reading.foes import Mention
from scarbook.adventures.reading.phrases import (
    DEFINITE,
    INDEFINITE,
    LIFELESS,
    LINKS,
    MEASURES,
    OWNING,
    PLACED,
    Phrase,
    any_of,
    is_italian,
    name_at,
    pattern,
    phrases,
    sentence_around,
)

MOST_THINGS = 20
MOST_HOLDERS = 6
"""The foes on either side of a sum who may be those that each have it."""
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
A_NEW_WORD = pattern(r"\b(?!(?:they|these|and|all)\b)[^\W\d]+")
A_LABEL = re.compile(r"\b(?:ML|AC|HD|MV|CA|DV|XP):? ?\Z")
"""What makes the next number no amount."""
TIMES = pattern(r"(?:(?P<name>[^\W\d]+)(?::| \() ?)?\b(?P<count>\d{1,3}) ?[x×] ?\Z")
COUNTED_AFTER = pattern(r"(.+?) (?:[x×] ?(\d{1,3})|\([x×]?(\d{1,3})\))")
COUNT = rf"(?P<count>{DICE}|\d{{1,4}}|{SPELT_OUT})"
LEAD = pattern(rf"(?<![#\w])(?:{COUNT}(?: ?[x×] ?| )|(?:{INDEFINITE}|{DEFINITE})[ '’])")
EACH = any_of("each apiece ea ciascun[oa]? ognun[oa] ogni l['’]un[oa] cadaun[oa] a.testa")
EACH_OF = pattern(rf"\b{EACH} {OWNING} (?:{DEFINITE} )?{COUNT}(?: \w+){{1,3}}\Z")
EACH_AFTER = pattern(rf"\.? {EACH}\b")
EACH_BEFORE = pattern(rf"\b(?:{EACH}|every)\b(?! (?:is |are )?(?:worth|valued|d[ae]l? ))")
AFTER_A_SUM = pattern(r"(?:\d ?[a-z.]{1,3}|pieces|coins|gold|silver) \Z")
WORTH = pattern(
    rf"(?:(?:(?P<comma>,)|\b|(?<=\)))(?: ?\(| )|^ ?)(?P<each>{EACH} )?(?:(?:which|that|che) )?"
    r"(?:(?:is|are|being) )?(?:(?:easily|still|also|only|probably|actually|together) )?"
    r"(?:worth|valued at|(?<=, )at|(?:has|have|with) a value of|value(?: of|:)?"
    r"|(?:\w+ be sold|sells?) for|(?:would |will )?fetch(?:es)?"
    r"|(?:del|dal|per un) valore(?: complessivo| totale)? di|valore:?|vale|valgono|da|@)"
    r"(?: about| another| up to| a total of| circa)? \Z|(?P<bracket> \()\Z"
)
WORTH_OF = pattern(r"(?: worth of| in| di) (?=(?:\w+ )?(?:gem|jewel|gioiell))| worth of ")
A_TOTAL = pattern(
    r"\b(?:total\w*|in all|all told|(?:al)?together|making|(?:comes?|adds? up) to"
    r"|in tutto|complessiv\w+)\b(?:[: ]+(?:value|worth|of|di|is))*:? ?"
)
ITS_PARTS = pattern(
    r"(?: in total| in all| total)?(?::|,? (?:is |and is )?(?:made up|consist|compris|compost))"
)
HOLDING = any_of(
    "holds? contains? containing hides? conceals? wears? wearing carry carries has have lies? "
    "finds? keeps? contiene contengono nasconde indossa porta ha hanno c['’]è ci.sono"
)
BEFORE_THE_NAME = pattern(rf"[,:;.(•]|(?<!\S)[-–] |\b(?:and|or|is|are|e|ed|è|sono|{HOLDING})\b")
ATTACHED = pattern(
    rf"\b(?:(?:set|inlaid|(?!fill|stuff|pack)\w+ed) with|{OWNING}|like|depicting|bearing)"
    r" (?:an? )?\Z"
)
AN_ASIDE = pattern(r", (?:(?:al)?though [^,]*|\w+ed(?: (?:with|in|by|and) [^,]*)?)\Z")
ITS_STATE = pattern(r" (?:is|are|looks?) [^,]{1,30},? (?:but|yet|and)\Z")
ITS_PART = pattern(r"(?:\w+ ){1,3}(?:in|on|for) its ")
PRONOUN = pattern(rf"(?:(?:\w+ )?(?:it|they|these|this|ess[oaie]|{EACH})(?: one| of them)?)?")
A_VALUABLE = pattern(
    r"\b((?:gem|jewel|ring|necklace|chain|bracelet|brooch|crown|circlet|cup|goblet|chalice|idol"
    r"|statuette|pearl|opal|diamond|emerald|sapphire|garnet)s?|rub(?:y|ies)|gemm[ae]|anell[oi]"
    r"|collan[ae]|calic[ei]|perl[ae]|rubin[oi])(?::| [-–—=])? \Z"
)
"""What a bare sum can only be the worth of."""
A_PURSE = pattern(
    r"\b(?:bags?|chests?|pouch(?:es)?|sacks?|purses?|coffers?|box|coins|monete|borsa|forziere)"
    r"(?: \w+ed)?\Z"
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
A_PRICE = pattern(
    r"\b(?:for|per|at|(?:ale|beer|stew|meals?|lodging|a bed|a room|entry|birra)(?: is|:| [-–])?) \Z"
)
PAID_TO = pattern(r" to (?!the\b)[^\W\d]")
A_RATE = pattern(
    r" (?:toll|fee|fare|fine|bribe|nightly|daily|for (?:it|them|each)"
    r"|(?:a|an|al|alla|per|each) (?:head|person|passenger|character|night|day|week|month|hour|mug"
    r"|pint|glass|meal|persona|notte|giorno|settimana|boccale))\b"
)
PER_THING = pattern(r" (?:an?|per|al) ([^\W\d]+)")
PER_FOE = pattern(r" per (?:ogni )?[^\W\d]+")
GEAR = any_of(
    "\\w*swords? daggers? \\w*axes? maces? \\w*hammers? spears? \\w*bows? arrows? bolts? flails? "
    "clubs? slings? shields? armou?r \\w*mail plate leather rings? cloaks? boots amulets? staff "
    "rods? helm(?:et)? gauntlets girdle bag rope spad[ae] pugnal[ei] asci?[ae] mazz[ae] "
    "martell[oi] "
    "lanci?[ae] arco frecc(?:e|ia) scud[oi] armatur[ae] cotta anell[oi] mantello stivali amuleto "
    "bastone"
)
POWERS = any_of(
    "healing holding speed elvenkind striking "
    r"wishes (?:fire|water).\w+ "
    r"(?:\w+\s)?(?:power|strength|control|\w+(?:[st]ion|ity|ance|sis|ness))\b "
    "protezione invisibilità guarigione levitazione velocità"
)
PLAIN_WORD = (
    rf"(?!(?:{LINKS}|{INDEFINITE}|{DEFINITE}|{HOLDING}|empty|broken|rests?|sits?"
    rf"|hangs?)\b)[^\W\d][\w'’-]*"
)
ITS_POWER = (
    rf" {OWNING}[ '’](?:the )?{PLAIN_WORD}"
    rf"(?: (?:from |to (?=(?-i:[A-Z])))?(?![a-z]+(?:ed|ing)\b){PLAIN_WORD}){{0,2}}"
)
BONUS = r"[+]\d(?!\d| to\b)"
MAGIC = pattern(
    rf"(?:(?<![#\w])(?:{COUNT}(?: ?[x×])? |{INDEFINITE}[ '’]|(?:her|his|their) "
    rf"|{DEFINITE} (?=[^,.\n]{{0,30}}{BONUS}))|(?:^|(?<=[:,\n-] )|(?<=\band )"
    r"|(?<=suit of )|(?<=wears )|(?<=with )(?=[^,.\n]{0,20} [+]\d)))"
    rf"(?P<name>(?:{PLAIN_WORD} ){{0,2}}?(?:"
    r"(?:potions?|scrolls?|wands?|elixirs?|spell.?books?|pozion[ei]|pergamen[ae]|bacchett[ae])\b"
    rf"(?! (?:bottle|case|tube|vial|rack))(?:{ITS_POWER})?"
    r"|elven (?:boots|cloak)|crystal ball|flying carpet|treasure map"
    rf"|(?:staff|rod)(?= of (?!\w*wood|oak|ash|iron|bone|office)){ITS_POWER}"
    rf"|(?:magic(?:al)?|enchanted|cursed|{BONUS}) (?:{PLAIN_WORD} )?{GEAR}\b"
    rf"(?:{ITS_POWER})?(?: {BONUS})?"
    rf"|{GEAR}(?:{ITS_POWER}| {PLAIN_WORD})?(?:,? {BONUS}| (?:magic|incantat)h?[oaie]\b)"
    rf"|{GEAR}(?= {OWNING}[ '’](?:(?-i:[A-Z])|{POWERS})){ITS_POWER}))"
)
A_WEAKNESS = pattern(r"\b(?:hit|harm\w*|hurt|immun\w+|requires?|only|unless|no|solo)\b")
A_TYPE = pattern(
    r"\b(?:treasure types?|(?-i:TT)|tesoro (?:di )?tipo|tipo di tesoro|(?:treasure|tesoro): tipo"
    r"|treasure: type"
    r"|types?(?= \w (?:treasure|hoard))|(?<=treasure \()type)[: ] ?(?-i:([A-V](?:(?:, ?| ?[+&/] ?"
    r"| and "
    r"| e )[A-V]\b(?! [a-z]{3}))*))\b"
)
LISTED = pattern(r"\)?,? ?(?:and |e |ed |plus |\+ |& )?(?:an? |un[oa]? |un['’])?")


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


def finds_in(text: str, foes: Sequence[Mention] = ()) -> list[Find]:
    types = (Find(*e.span(), types=tuple(re.findall("[A-V]", e[1]))) for e in A_TYPE.finditer(text))
    priced = list(_sums(text, foes))
    taken = bytearray(len(text))
    lines = (
        (e.start, min(e.end, sentence_around(text, e.start, e.start)[1]))
        for e in foes
        if not e.is_guess
    )
    for start, end in (*((each.start, each.end) for each in priced), *lines):
        taken[start:end] = b"\1" * (end - start)
    unpriced = [
        each
        for each in (*_magic(text), *types)
        if each.types or not any(taken[each.start : each.end])
    ]
    finds: list[Find] = []
    for new in sorted([*priced, *unpriced], key=lambda each: each.start):
        last = finds[-1] if finds else None
        if (
            last
            and len(last.things) < MOST_THINGS
            and new.start >= last.end
            and LISTED.fullmatch(text, last.end, new.start)
        ):
            parts = last.coins + new.coins, last.things + new.things, last.types + new.types
            finds[-1] = Find(last.start, new.end, *parts)
        elif not last or new.start >= last.end:
            finds.append(new)
    return finds


def _sums(text: str, foes: Sequence[Mention]) -> Iterator[Find]:
    done, starts, kind = 0, {each.start for each in foes}, ""
    for price in SUM.finditer(text):
        first, last = sentence_around(text, *price.span(), 200)
        if price.start() < done or _is_no_find(text, price, first):
            continue
        floor, kind = max(done, first), kind if done > first else ""
        find = _named_after(text, price, floor) or _multiplied(text, price, floor, kind)
        find = find or _named_before(text, price, floor, first, last)
        worth = WORTH.search(text, floor, price.start())
        is_a_thing = bool(find and worth and not worth["bracket"])
        if _sums_up(text, price, done, first, last, is_a_thing=is_a_thing):
            continue
        if find and find.start in starts and not is_a_thing:
            find = None  # "3 orcs (5 gp each)" are not for sale
        is_a_price = A_PRICE.search(text, first, price.start()) or PAID_TO.match(text, price.end())
        if is_a_price and not find:
            continue
        each, at = None, bisect(foes, first, key=lambda foe: foe.start)
        near = foes[max(0, at - MOST_HOLDERS) : at + MOST_HOLDERS]
        if not find:
            per = PER_FOE.match(text, price.end())
            per = per if per and any(speaks_of(e.name, per[0]) for e in near) else None
            each = EACH_AFTER.match(text, price.end()) or per
            coins = ((str(price.lastgroup), plainly(price["amount"])),)
            find = Find(price.start(), (each or price).end(), coins)
        earlier = [e.start() for e in EACH_BEFORE.finditer(text, first, find.start)][-1:]
        if earlier and not (each or AFTER_A_SUM.search(text, first, earlier[0])):
            if not (find.things and done > max(first, earlier[0])):
                start = earlier[0] if done > first else first
                find = _for_each(find, _holders(text, start, find, near))
        elif each:
            find = _for_each(find, _holders(text, floor, find, near))
        done, kind = find.end, find.things[-1].name if find.things else ""
        yield find


def _is_no_find(text: str, price: re.Match[str], first: int) -> bool:
    """Tell whether it is asked for, or is one of a monster's numbers."""
    return bool(
        A_LABEL.search(text, first, price.start())
        or (price[0].endswith("MR") and "HD" in text[first : price.start()])
        or _is_asked(text, first, price.start())
        or A_RATE.match(text, price.end())
    )


def _sums_up(
    text: str, price: re.Match[str], done: int, first: int, last: int, *, is_a_thing: bool
) -> bool:
    """Tell whether it is the total of the finds that end at `done`, or of those that follow."""
    if ITS_PARTS.match(text, price.end()) and SUM.search(text, price.end(), last):
        return True
    if done and A_TOTAL.fullmatch(text[first : price.start()].lstrip(" -")):
        return True
    totals = A_TOTAL.finditer(text, max(first, price.start() - 30), min(last, price.end() + 15))
    is_total = any(e.end() == price.start() or 0 <= e.start() - price.end() < 3 for e in totals)
    is_near = done and "\n\n" not in text[max(done, first - 300) : price.start()]
    between = WORTH.sub("", text[max(done, first - 300) : price.start()])
    is_new = is_a_thing and A_NEW_WORD.search(between)
    return bool(is_total and is_near and not is_new)


def _multiplied(text: str, price: re.Match[str], floor: int, kind: str) -> Find | None:
    """ "Gems: 2 x 100 gp, 4 x 50 gp". With no name, nor one before in the list, they are coins."""
    if not (times := TIMES.search(text, max(floor, price.start() - 40), price.start())):
        return None
    name, end = times["name"] or kind, (EACH_AFTER.match(text, price.end()) or price).end()
    if name and not (A_PURSE.search(name) or LIFELESS.fullmatch(name)):
        return Find(times.start(), end, things=(_thing(name, times["count"], price, is_each=True),))
    amount = amounts.times(plainly(price["amount"]), times["count"])
    return Find(times.start("count"), end, ((str(price.lastgroup), amount),))


def _is_asked(text: str, first: int, at: int) -> bool:
    """Tell by the last word of its sentence that says who has it or wants it."""
    return any(each["asks"] for each in list(DEALING.finditer(text, first, at))[-1:])


def _thing(name: str, count: str, price: re.Match[str], *, is_each: bool) -> Thing:
    """Things that are priced together, or worth less than whole gold pieces, are one lot."""
    thing = Thing(name, plainly(count), plainly(price["amount"]), str(price.lastgroup))
    if is_each and count and (thing.gp or 0) % 1 and thing.price.isdecimal():
        thing, is_each = replace(thing, price=amounts.times(thing.price, thing.count)), False
    if count and not is_each:
        thing = replace(thing, name=name if thing.count == "1" else f"{count} {name}", count="")
    return replace(thing, name=thing.name[0].upper() + thing.name[1:LONGEST_NAME])


def _named_after(text: str, price: re.Match[str], floor: int) -> Find | None:
    """ "6x 25gp garnets", "a 500 gp ruby", or "200 gp worth of silk"."""
    leads = LEAD.finditer(text, max(floor, price.start() - 30), price.start())
    lead = next((each for each in leads if each.end() == price.start()), None)
    link = WORTH_OF.match(text, price.end())
    at = link.end() if link else price.end() + 1
    is_adjective = price["amount"][0].isdecimal() and not re.search(r"(?:piece|coin)s$", price[0])
    if not (link or (lead and is_adjective and text.startswith(" ", price.end()))):
        return None
    count = (not link and lead and lead["count"]) or ""
    is_plural = bool(link) or plainly(count) not in ("", "1")
    name = name_at(text[at : at + LONGEST_NAME], is_plural, italian=is_italian(text))
    if (
        not name
        or re.match(r"(?i)reward|bounty|lies?\b", name)
        or (lead and not link and not count and re.match(f"(?i){DEFINITE}", lead[0]))
    ):
        return None
    start = lead.start() if lead and not link else price.start()
    return Find(start, at + len(name), things=(_thing(name, count, price, is_each=True),))


def _named_before(
    text: str, price: re.Match[str], floor: int, first: int, last: int
) -> Find | None:
    """ "A pearl worth 100 gp", "3 gems (50 gp each)", or "four braziers, 50gp each"."""
    lead, per = text[floor : price.start()], PER_THING.match(text, price.end())
    each = per if per and speaks_of(per[1], lead) else EACH_AFTER.match(text, price.end())
    if worth := WORTH.search(lead):
        lead = lead[: worth.start()]
        lead = AN_ASIDE.sub("", lead) if worth["comma"] else ITS_STATE.sub("", lead)
        if worth["comma"] and _is_predicate(worth):
            lead = lead.rpartition(",")[0] or lead
        if worth["bracket"] and not each and A_PURSE.search(lead):
            return None
    elif (tagged := A_VALUABLE.search(lead)) and not SUM.match(text, price.end() + 2):
        lead = lead[: tagged.end(1)]
    elif lead.endswith(", ") and (each or _is_a_price_list(text[first:last])):
        lead = lead[:-2]
    elif lead.endswith(", ") and floor == first and price.end() == last and _is_a_label(lead):
        lead = lead.partition(",")[0]
    else:
        return None
    is_each = bool(each or (worth and worth["each"]) or EACH_OF.search(lead))
    start = max((stop.end() for stop in BEFORE_THE_NAME.finditer(lead)), default=0)
    leads = list(LEAD.finditer(lead, start))
    free = [e for e in leads if not (ATTACHED.search(lead, 0, e.start()) or e[0] == "its ")]
    if not worth or worth["comma"]:
        free = [one for one in free if not lead.endswith(("with ", "con "), 0, one.start())]
    # In "a ring on his finger" and "a dagger with a gem in its hilt", the thing comes first.
    owned = [e for e in free if not (_is_a_place(lead, e) or ITS_PART.match(lead, e.end()))]
    if (
        free
        and not owned
        and worth
        and worth["bracket"]
        and not lead[start : free[0].start()].istitle()
    ):
        return None
    free = owned or free
    is_nearest = worth and not _is_predicate(worth)
    counted = [e for e in leads if e["count"] and is_each] or (free if is_nearest else free[:1])
    one = counted[-1] if counted else None
    name, count = lead[one.end() if one else start :].strip(), (one and one["count"]) or ""
    if (
        worth
        and not worth["bracket"]
        and PRONOUN.fullmatch(name)
        and (meant := _meant(text, floor + start))
    ):
        name, count = meant.name, meant.count
    elif not name:
        return None
    elif not count and (after := COUNTED_AFTER.fullmatch(name)):
        name, count = after[1], after[2] or after[3]
    elif not count and (is_each or EACH_BEFORE.match(name)):
        name, count = _counted_earlier(text, name, first, floor + start, is_bare=not one)
        is_each = True
    start = floor + (one.start() if one else len(lead) - len(lead[start:].lstrip()))
    end = (each or price).end()
    end += "(" in text[start:end] and text.startswith(")", end)
    return Find(start, end, things=(_thing(name, count, price, is_each=is_each),))


def _is_predicate(worth: re.Match[str]) -> bool:
    """Tell "is worth", which speaks of the subject, from "worth" and "which is worth"."""
    return worth[0].lstrip(", ").startswith(("is ", "are "))


def _is_a_place(lead: str, one: re.Match[str]) -> bool:
    return bool(re.match(f"(?i){DEFINITE} ", one[0]) and PLACED.search(lead, 0, one.start()))


def _counted_earlier(
    text: str, name: str, first: int, at: int, *, is_bare: bool
) -> tuple[str, str]:
    """Return the name and number of things that are priced singly, and were counted before."""
    earlier = [each for each in phrases(text, max(0, at - 300), at) if each.count]
    for each in reversed(earlier):
        if speaks_of(each.noun, name):
            return each.name, each.count
    subject = next((each for each in earlier if each.start >= first), None)
    return (subject.name, subject.count) if subject and is_bare else (name, "")


def _meant(text: str, at: int) -> Phrase | None:
    """Find what "it" or "they" stands for: the last thing that was newly spoken of."""
    earlier = phrases(text, max(0, at - 200, text.rfind("\n\n", max(0, at - 200), at)), at)
    new = [e for e in earlier if (e.count or e.is_indefinite) and not SUM.match(text, e.start)]
    free = [each for each in new if not PLACED.search(text, max(0, each.start - 80), each.start)]
    return next(reversed(free or new), None)


def _is_a_price_list(sentence: str) -> bool:
    """Tell whether things and sums take turns in it, between commas."""
    are_sums = [bool(SUM.match(part)) for part in sentence.split(", ")]
    pairs = sum(this and not before for before, this in pairwise(are_sums))
    return pairs > 1 or bool(pairs and A_TOTAL.search(sentence))


def _is_a_label(lead: str) -> bool:
    """Tell whether it names one thing and has no verb, as in "Oak throne, carved, 500gp"."""
    name = lead.partition(",")[0]
    is_sentence = re.search(rf"(?i):|\b(?:is|are|è|sono|{HOLDING})\b", lead)
    return not (is_sentence or A_PURSE.search(name) or re.fullmatch(r" ?\w+s", name))


def _holders(text: str, first: int, find: Find, near: Sequence[Mention]) -> str:
    """Count those who each have it: the foes or things last spoken of."""
    start, end = first, find.end
    are_vessels = re.search(r"(?i)\b(?:hold|contain|contien|conteng)", text[first : find.start])
    for _ in range(4):
        spoken = (
            [] if are_vessels else [e.count for e in near if speaks_of(e.name, text[start:end])]
        )
        if spoken:
            return str(sum(map(int, spoken))) if all(map(str.isdecimal, spoken)) else spoken[0]
        counted = [
            each
            for each in phrases(text, start, min(end, find.start))
            if each.count and not (re.fullmatch(MEASURES, each.noun) or SUM.match(text, each.start))
        ]
        if counted := [e for e in counted if are_vessels or not LIFELESS.fullmatch(e.noun)]:
            return counted[-1 if are_vessels else 0].count
        end = max(0, start - 1)
        start = sentence_around(text, end, end)[0]
    return near[0].count if len(near) == 1 and not are_vessels else "1"


def _for_each(find: Find, count: str) -> Find:
    if count == "1":
        return find
    coins = tuple((coin, amounts.times(amount, count)) for coin, amount in find.coins)
    things = (
        replace(e, count=amounts.times(e.count, count) if e.count else count) for e in find.things
    )
    return replace(find, coins=coins, things=tuple(things))


def _magic(text: str) -> Iterator[Find]:
    """Yield the things that are treasure even with no price."""
    seen = set()
    for found in MAGIC.finditer(text):
        first, name = sentence_around(text, *found.span())[0], found["name"]
        is_old = name.lower() in seen and re.match(f"(?i){DEFINITE} ", found[0])
        if not (
            is_old
            or _is_asked(text, first, found.start())
            or A_WEAKNESS.search(text, first, found.start())
        ):
            seen.add(name.lower())
            is_a_pair = found["count"] == "pair of" and re.search("(?i)boots|gauntlets", name)
            count = "" if is_a_pair else plainly(found["count"] or "")
            thing = Thing(name[0].upper() + name[1:LONGEST_NAME], count)
            yield Find(*found.span(), things=(thing,))
