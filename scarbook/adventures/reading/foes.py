"""The foes in a room's text: its stat blocks, and those that it only names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from campaigns.common.text import folded
from foes import names, statblocks
from foes.statblocks import Block, Doubt
from foes.statblocks.titles import AMOUNT, MOST_FOES, NUMBER_WORDS, WORDED
from rules.bx.monsters import Monster

if TYPE_CHECKING:
    from foes.models import Foe

LONGEST_PIECE = statblocks.LARGEST_TEXT // 4
LONGEST_NAME = 4
"""In words."""


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


LINKS = any_of(
    "of the and or to in on at by with from for as is are was were has have that who which if "
    "di del della dei degli e o da per con su che il la le gli i nel nella è sono"
)
MEASURES = any_of(
    "feet foot ft inch inches yards? miles? [cegps]p m[aeopr] metri rounds? turns? turni hours? "
    "days? years? hd hp pf dv xp damage danni points? chance level"
)
LIFELESS = any_of(
    "dead slain stuffed carved painted stone petrified mummified toy mort[oaie] impagliat[oaie]"
)
ROLES = any_of(
    "guards? warriors? archers? soldiers? sentry sentries scouts? raiders? chief chieftain leader "
    "boss king queen shamans? priests? captain champion bodyguards? servants? slaves? workers?"
)
WORD = re.compile(r"[^\W\d_]+")
COUNT_BEFORE = re.compile(
    rf"(?<![\w#.,/+–-])(?:(?P<count>{AMOUNT.replace('}-', '}[-–]')}|{WORDED})(?: ?[x×])?"
    r"(?: \(\d{0,2}d\d{1,3}\))?|(?P<english>an?)|(?P<italian>un[oa]?))[ '’]"
    rf"(?P<adjectives>(?:(?!(?:{LINKS}|{MEASURES}|{WORDED}|an?)\b)[^\W\d_][\w-]*,? ){{0,2}})\Z",
    re.IGNORECASE,
)
COUNT_AFTER = re.compile(rf" ?\([x×]?({AMOUNT})\)| ?[x×] ?({AMOUNT})\b", re.IGNORECASE)
A_PLACE = re.compile(r"\b(?:rooms?|areas?|level|page|stanz[ae]|livello|in|see|vedi) \Z", re.I)
A_KEY = re.compile(r"\w \d{1,3}[a-z]?: \Z")
"""As in "a passage to 38: Basilisk Hall", where a room's title follows."""
PAGE_REFERENCE = re.compile(r" \((?:see )?(?:pp?|pgs?|pag|pages?|pagina)\.? ?\d", re.IGNORECASE)
A_LIKENESS = re.compile(
    r"\b(?:(?:statues?|statua|bones|ossa|remains|resti|skull|teschio|head|testa|corpse|cadavere|"
    r"body|corpo|shape|forma|image|painting|carving|mural|size) (?:of|di)|like|as|not|non) "
    rf"\Z|\b(?:depict\w+|come) \Z|\b{LIFELESS} \Z",
    re.IGNORECASE,
)
ENDS_THE_NAME = re.compile(
    rf"$|[^\w '’-]| [^\w]| (?:{LINKS}|{ROLES}|will|can|here|named|\w+(?:s|ing|ed|er|ly))\b",
    re.IGNORECASE,
)
ROLE = re.compile(rf" {ROLES}\b", re.IGNORECASE)
THING = re.compile(
    r" (?:skulls?|bones?|corpses?|statues?|heads?|tracks|eggs?|skins?|pelts?|teeth|mort[oaie])\b",
    re.IGNORECASE,
)
SPOKEN_OF = re.compile(
    r"(?:\b(?:the|of|an?|any|each|no|this|that|il|lo|la|di|del) |\d, |[-'’])\Z", re.I
)
OPENS = re.compile(r"(?:^|[.:!?\n] ?)\Z")
GREAT = re.compile(r"(?:giant|huge|large|great|dire|cave) ", re.IGNORECASE)
"""Prose leaves these out of a name."""
SUBJECT = re.compile(r"\b([A-Z][\w'’-]+(?: [A-Z][\w'’-]+)*) (?:is|are|è|sono)\b")
PREDICATE = re.compile(
    rf", (?!\S+ \S+$)| (?!of|di|del){LINKS}\b| here\b| [a-z]{{3,}}ing\b(?! [a-z]+$)"
)
BRACKETED = re.compile(
    r"[^()]{0,80}\((?=[^()]{0,80}\b(?:HD|DV)\d*\b)(?:[^()]|\([^()]*\)){1,400}\)"
    r"(?=[.,;]? (?:[^\W\d]+ [a-zè]|(?:and|or|e|o)\b))"
)
"""A stat block in brackets, in a paragraph that goes on in prose."""
EVERYDAY = re.compile(
    any_of("medium noble veteran shadow merchant trader normal-human elf dwarf halfling mule hawk")
)
"""Monsters whose names mostly mean something else, unless a number comes with them."""


class Source(StrEnum):
    """Where a foe's numbers come from."""

    ROOM = "room"
    ADVENTURE = "adventure"
    BESTIARY = "bestiary"
    BX = "bx"
    NONE = "none"
    """Nobody has numbers for it."""


@dataclass(frozen=True)
class Mention:
    """By its source, it has a `block`, a foe of the bestiary as `own`, or a `monster`."""

    start: int
    end: int
    name: str
    count: str
    """A number, dice or a range, as `rules.notation.parse_amount` takes them."""
    source: Source
    block: Block | None = None
    own: "Foe | None" = None
    monster: Monster | None = None
    """The smallest, if it comes in several sizes."""
    is_guess: bool = False
    """It is only named, with no numbers of its own in this text."""
    page: str = ""
    """The room or page whose stat block it borrows."""

    @property
    def hit_dice(self) -> float | None:
        if self.block:
            return self.block.hit_dice or next(iter(self.block.hit_dice_choices), None)
        numbers = self.own or self.monster
        return numbers.hit_dice if numbers else None


class Leaf(NamedTuple):
    """A room or, with no key, another page."""

    key: str
    title: str
    text: str

    @property
    def heading(self) -> str:
        return ". ".join(filter(None, [self.key, self.title]))


class Known:
    """What a name may stand for. Make one for an adventure, from all its pages."""

    def __init__(self, pages: Iterable[Leaf] = (), bestiary: Iterable["Foe"] = ()) -> None:
        self.pages, self.bestiary = pages, bestiary

    @cached_property
    def by_spelling(self) -> dict[str, Mention]:
        """The first stat block of a name counts, and the adventure's come before all others."""
        blocks = (
            replace(each, page=page.heading)
            for page in self.pages
            for each in stat_blocks(page.text)
        )
        own = (Mention(0, 0, foe.name, "1", Source.BESTIARY, own=foe) for foe in self.bestiary)
        found: dict[str, Mention] = {}
        kinds: dict[str, Mention] = {}
        for each in (
            *(replace(block, count="1", source=Source.ADVENTURE) for block in blocks),
            *own,
        ):
            if each.hit_dice is not None and names.squeezed(each.name) not in found:
                for spelling in _spellings(each.name):
                    found.setdefault(spelling, each)
                kind = each.name.rpartition(" ")[2]
                if each.block and GREAT.match(each.name) and not names.in_bx(kind):
                    kinds |= dict.fromkeys(_spellings(kind), each)
        return kinds | found

    def look_up(self, spelling: str) -> Mention | None:
        if found := self.by_spelling.get(spelling):
            return found
        for monster in names.monsters_by_spelling().get(spelling, ()):
            return Mention(0, 0, monster.kind, "1", Source.BX, monster=monster)
        return None


def foes_in(text: str, known: Known | None = None) -> list[Mention]:
    """In order, and never overlapping. Where a room has a foe's stat block, that alone counts."""
    known = known or Known()
    blocks = [_with_numbers(each, known) for each in stat_blocks(text)]
    given = {form for each in blocks for form in _forms(each.name)}
    prose = list(text)
    for each in blocks:
        prose[each.start : each.end] = "\n" * (each.end - each.start)
    named = [
        (each, counted)
        for each, counted in _named("".join(prose), known)
        if names.squeezed(each.name) not in given
    ]
    # "An orc sleeps. If the orc wakes" is one foe, and "2 orcs here and 3 orcs there" are two lots.
    seen = {_kind(each) for each, counted in named if counted}
    for each, counted in named:
        if counted or _kind(each) not in seen:
            seen.add(_kind(each))
            blocks.append(replace(each, is_guess=True))
    blocks += [
        each
        for each in _listed(text)
        if not any(each.start < b.end and b.start < each.end for b in blocks)
    ]
    return sorted(blocks, key=lambda each: each.start)


def _listed(text: str) -> Iterator[Mention]:
    for found in re.finditer(
        rf"(?im)^(?:monsters?|inhabitants?): (({AMOUNT})(?: ?[x×])? ([^\W\d][\w -]{{1,60}}))", text
    ):
        yield Mention(*found.span(1), found[3], found[2], Source.NONE, is_guess=True)


def stat_blocks(text: str) -> Iterator[Mention]:
    """Each one's span is the brackets, line or paragraph that has its numbers."""
    for piece in re.finditer(rf"(?s).{{1,{LONGEST_PIECE}}}(?:\n\n|\Z)|.{{{LONGEST_PIECE}}}", text):
        at = piece.start()
        for block in statblocks.read(piece[0]).blocks:
            at = max(text.find(block.source, at), at)
            parts = list(re.finditer(r"(?:.|\n(?![\n-]))+", block.source))
            part = max(parts, key=lambda each: min(len(re.findall(r"\d+", each[0])), 3))
            start = at + part.end() - len(part[0].lstrip())
            count = block.unread[0] if Doubt.ROLLED_COUNT in block.doubts else str(block.count)
            closed = BRACKETED.match(text, start, at + part.end())
            end = closed.end() if closed else at + part.end()
            yield Mention(start, end, _name(block), count, Source.ROOM, block)
            at += len(block.source)


def _name(block: Block) -> str:
    """In "3 hadrosaurs grazing (HD 4)" and "Abel is here (HD 3)", a sentence surrounds it."""
    if not block.name_from_prose and block.name == block.name.title():
        return block.name
    if subject := SUBJECT.search(block.name):
        return subject[1]
    return PREDICATE.split(re.sub(rf"^(?:{LINKS} )+", "", block.name))[0] or block.name


def _with_numbers(found: Mention, known: Known) -> Mention:
    """ "6 orcs (hp 6, 5, 3)" says how many there are, and leaves the rest to the orc's entry."""
    block = found.block
    if block and found.name and (found.hit_dice is None or _only_hit_points(block)):
        other = known.look_up(names.squeezed(found.name))
        if other and other.block and _only_hit_points(other.block):
            other = Known().look_up(names.squeezed(found.name))
        if other:
            return replace(
                other, start=found.start, end=found.end, name=found.name, count=found.count
            )
    return found


def _only_hit_points(block: Block) -> bool:
    return Doubt.HIT_DICE_FROM_HIT_POINTS in block.doubts and not block.says_more


def _kind(found: Mention) -> int:
    return id(found.block or found.own or found.monster)


def _spellings(name: str) -> set[str]:
    """A stat block may be headed by the plural."""
    singulars = [name, re.sub(r"(?i)e?s$", "", name), re.sub(r"(?i)s$", "", name)]
    singulars += [re.sub(r"(?i)ves$", "f", name), re.sub(r"(?i)men$", "man", name)]
    singulars += [re.sub(r"(?i)(?<=[cg])hi\b|i\b", "o", name)]
    return {form for each in set(singulars) if len(each) > 2 for form in names.spellings(each)}


def _forms(name: str) -> set[str]:
    """Prose calls the "Orc Warden" an orc."""
    return _spellings(name).union(*map(_spellings, names.words(name)))


def _named(text: str, known: Known) -> Iterator[tuple[Mention, bool]]:
    """Each foe, by its longest name, and whether a number came with it."""
    words = [(word.start(), word.end(), folded(word[0])) for word in WORD.finditer(text)]
    done = 0
    for place, (start, _, _) in enumerate(words):
        spelling, last, longest = "", start, None
        for begins, end, word in words[place : place + LONGEST_NAME] if start >= done else ():
            if text[last:begins] not in ("", " ", "-", "'", "’"):
                break
            spelling, last = spelling + word, end
            if found := known.look_up(spelling):
                longest = found, end
        if longest:
            found = replace(longest[0], start=start, end=longest[1], name=text[start : longest[1]])
            read = _in_its_sentence(found, text, done)
            done = read[0].end if read else found.end
            if read:
                yield read


def _in_its_sentence(found: Mention, text: str, floor: int) -> tuple[Mention, bool] | None:
    """None if the words around it show that it is only spoken of."""
    before = text[max(floor, found.start - 60) : found.start]
    after = text[found.end : found.end + 30]
    if THING.match(after) or A_LIKENESS.search(before):
        return None
    if A_KEY.search(before) and re.match(r"(?:['’][sS])? [A-Z]", after):
        return None
    if count := COUNT_AFTER.match(after):
        return replace(found, end=found.end + count.end(), count=count[1] or count[2]), True
    everyday = bool(found.monster and EVERYDAY.fullmatch(found.monster.key))
    plural = bool(re.search(r"(?i)(?:[^us]s|men|i|he)$", found.name.split()[-1]))
    whole = bool(ENDS_THE_NAME.match(after))
    lead = COUNT_BEFORE.search(before)
    if lead and A_LIKENESS.search(before[: lead.start()]):
        return None
    if lead and not A_PLACE.search(before[: lead.start()]):
        found = replace(found, start=found.start - len(lead[0]))
        if not lead["count"]:
            return (found, False) if (whole or lead["italian"]) and not everyday else None
        said = lead["count"].lower().replace("–", "-")
        said = str(NUMBER_WORDS.get(said, said))
        plausible = not said.isdecimal() or 0 < int(said) <= MOST_FOES
        stands = plural or whole or found.name.endswith("e") or (said == "1" and not everyday)
        return (replace(found, count=said), True) if plausible and stands else None
    if PAGE_REFERENCE.match(after):
        return found, False
    if found.block and not names.in_bx(found.name):  # the adventure's own creature
        in_passing = SPOKEN_OF.search(before) and (plural or not found.name.istitle())
        return None if in_passing or found.block.name_from_prose else (found, False)
    if everyday or SPOKEN_OF.search(before):
        return None
    if plural:
        return (found, False) if OPENS.search(before) else None
    alone = ROLE.match(after) or not after[:2].strip(" .,;:)\n") or OPENS.search(before)
    return (found, False) if alone else None
