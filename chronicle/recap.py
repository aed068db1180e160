"""A session told in Markdown. It is meant for the group's chat, so even a GM's holds no secret."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from django.db.models import QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from base.prose import literal
from journal.models import Entry
from rules.words.labels import label
from sheets.models import Trauma, Wound

Facts = dict[str, Any]
DAY = "\n### "


def who(facts: Facts) -> dict[str, str]:
    return {"who": f"**{literal(facts['who'])}**"}


def with_words(sentence: str, words: str) -> str:
    return f"{sentence} *{literal(words)}*" if words else sentence


def named(foes: list[Facts]) -> str:
    return ", ".join(
        literal(foe["name"]) + f" ×{foe['count']}" * (foe["count"] > 1) for foe in foes
    )


def roll(facts: Facts) -> Iterator[str]:
    """Only the rolls that someone put words to."""
    if facts["words"]:
        deed = (
            label(facts["spell"], "spell") if facts["spell"] else label(facts["action"], "action")
        )
        told = {
            "deed": literal(deed),
            "words": literal(facts["words"]),
            "outcome": label(facts["outcome"], "outcome"),
        }
        yield _("%(who)s tries %(deed)s, *%(words)s*: %(outcome)s.") % (who(facts) | told)


def harm(facts: Facts) -> Iterator[str]:
    events = {event["kind"]: event for event in facts.get("then", ())}
    if facts.get("harm", "wound") == "wound":
        sentence = {
            "minor": _("%(who)s takes a minor wound."),
            "serious": _("%(who)s takes a serious wound."),
            "critical": _("%(who)s takes a critical wound, and lies dying."),
        }[events.get("overflow", facts)["severity"]]
        if "no_box" in events:
            sentence = _("%(who)s takes one wound too many.")
        yield with_words(sentence % who(facts), facts["words"])
    elif facts["harm"] == "story" and facts["words"]:
        yield with_words(_("It costs %(who)s something.") % who(facts), facts["words"])


def tended(facts: Facts) -> Iterator[str]:
    yield _("%(who)s is pulled back from death.") % who(facts)


def keys(entry: Entry, model: type[Wound] | type[Trauma]) -> list[str]:
    return [model(pk=pk).key for pk in entry.touched_pks(model)]


def scars(entry: Entry, later_words: dict[str, str]) -> Iterator[str]:
    """Read from the log and not the sheet, so that a cure leaves an old recap as it was."""
    events = [entry.facts | {"kind": entry.kind}, *entry.facts.get("then", ())]
    gains = [each for each in events if each["kind"] in ("trauma", "ran_out", "trauma_offered")]
    for gain, key in zip(gains, keys(entry, Trauma), strict=False):
        words = later_words.get(key, gain.get("words", ""))
        if not Trauma(source=gain.get("source", ""), words=words).is_offered:
            yield with_words(_("%(who)s is scarred for good.") % who(gain), words)


def trauma_removed(facts: Facts) -> Iterator[str]:
    yield with_words(_("%(who)s is freed of a trauma.") % who(facts), facts["words"])


def fate(facts: Facts) -> Iterator[str]:
    told = {"dead": _("%(who)s dies."), "retired": _("%(who)s retires.")}
    yield told.get(facts["fate"], _("%(who)s lives, and goes on.")) % who(facts)


def calling(facts: Facts) -> Iterator[str]:
    now = " / ".join(
        f"{literal(label(each['name'], 'class'))} {each['level']}" for each in facts["callings"]
    )
    sentence = _("%(who)s takes up the life of an adventurer: %(calling)s.")
    if facts["gained"]:
        rises = facts["gained"] > 0
        sentence = (
            _("%(who)s rises to %(calling)s.") if rises else _("%(who)s falls to %(calling)s.")
        )
    yield sentence % (who(facts) | {"calling": now})


def arrival(facts: Facts) -> Iterator[str]:
    yield _("%(who)s joins the party.") % who(facts)


def promoted(facts: Facts) -> Iterator[str]:
    if not facts["is_ally"]:
        yield _("%(who)s steps up from the retinue.") % who(facts)


def fight_ended(facts: Facts) -> Iterator[str]:
    down = sum(foe["down"] for foe in facts["foes"])
    told = (
        ngettext(
            "It ends after %(rounds)d round.", "It ends after %(rounds)d rounds.", facts["rounds"]
        )
        % facts
    )
    tally = ngettext("%(down)d foe is down.", "%(down)d foes are down.", down) % {"down": down}
    fled = [
        foe | {"count": foe["count"] - foe["down"]}
        for foe in facts["foes"]
        if foe["fled"] and foe["down"] < foe["count"]
    ]
    yield " ".join([told, tally, *([_("Fled: %(foes)s.") % {"foes": named(fled)}] if fled else [])])


def grouped(amount: float) -> str:
    return number_format(round(amount), force_grouping=True)


def treasure(facts: Facts) -> Iterator[str]:
    value = grouped(facts["value"])
    items = ", ".join(
        item["name"] + f" ×{item['quantity']}" * (item["quantity"] > 1) for item in facts["items"]
    )
    finds = f"{items} ({facts['words']})" if items and facts["words"] else items or facts["words"]
    yield with_words(_("The party finds treasure worth %(value)s gp.") % {"value": value}, finds)


def xp_awarded(facts: Facts) -> Iterator[str]:
    shares = ", ".join(f"{literal(each['who'])} {grouped(each['xp'])}" for each in facts["shares"])
    total = grouped(facts["total"])
    yield _("%(total)s XP is shared: %(shares)s.") % {"total": total, "shares": shares}


def remark(facts: Facts) -> Iterator[str]:
    yield _("%(who)s: “%(text)s”") % (who(facts) | {"text": literal(facts["text"])})


TELLERS: dict[str, Callable[[Facts], Iterator[str]]] = {
    "roll": roll,
    "taken": harm,
    "wounded": harm,
    "tended": tended,
    "trauma_removed": trauma_removed,
    "fate": fate,
    "class": calling,
    "typed_in": arrival,
    "imported": arrival,
    "promoted": promoted,
    "fight_ended": fight_ended,
    "treasure": treasure,
    "xp_awarded": xp_awarded,
    "remark": remark,
}


class Recap:
    def __init__(self, entries: QuerySet[Entry]) -> None:
        standing = entries.filter(secret=False, undone=False).order_by("number")
        self.entries = list(
            standing.only(
                "campaign", "number", "kind", "facts", "about", "touched", "author", "in_play"
            )
        )
        self.amended = {
            entry.about: entry.facts for entry in self.entries if entry.kind == "amended"
        }

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(entry.author for entry in self.entries if entry.in_play))

    def later_words(self) -> dict[str, str]:
        """By the row's key. Wounds and traumas are often named afterwards, even a week later."""
        first = self.entries[0]
        edits = Entry.objects.filter(
            campaign=first.campaign_id,
            number__gt=first.number,
            kind="edit",
            secret=False,
            undone=False,
            facts__field__in=["sheets.wound.words", "sheets.trauma.words"],
        )
        return {
            key: facts.get("new", "")
            for touched, facts in edits.order_by("number").values_list("touched", "facts")
            for key in touched
        }

    def story(self) -> Iterator[str]:
        words, indent = self.later_words(), ""
        for entry in self.entries:
            facts = self.amended.get(entry.number, entry.facts)
            with entry.skipped_if_garbled():
                if entry.kind == "new_day":
                    indent = ""
                    yield DAY + _("Day %(day)s") % facts + "\n"
                elif entry.kind == "foes_appear":
                    told = _("More come: %(foes)s.") if indent else _("**A fight** with %(foes)s.")
                    yield f"{indent}- " + told % {"foes": named(facts["foes"])}
                    indent = "  "
                elif teller := TELLERS.get(entry.kind):
                    described = [words[key] for key in keys(entry, Wound) if key in words]
                    for sentence in teller(facts | {"words": described[0]} if described else facts):
                        yield f"{indent}- {sentence}"
                    indent = "" if entry.kind == "fight_ended" else indent
                yield from (f"{indent}- {sentence}" for sentence in scars(entry, words))

    def tally(self) -> Iterator[str]:
        rolls = [
            self.amended.get(entry.number, entry.facts)
            for entry in self.entries
            if entry.kind == "roll"
        ]
        if rolls:
            counts = {
                "clean": 0,
                "mixed": 0,
                "fail": 0,
                "rolls": len(rolls),
                **Counter(facts["outcome"] for facts in rolls),
            }
            yield (
                "\n"
                + ngettext(
                    "%(rolls)d action roll. Clean %(clean)d, Mixed %(mixed)d, Fail %(fail)d.",
                    "%(rolls)d action rolls. Clean %(clean)d, Mixed %(mixed)d, Fail %(fail)d.",
                    len(rolls),
                )
                % counts
            )

    def markdown(self) -> str:
        told = list(self.story()) if self.entries else []
        # A day on which nothing happened needs no heading.
        lines = [
            line
            for line, after in pairwise([*told, DAY])
            if not (DAY in line[:5] and DAY in after[:5])
        ]
        return "\n".join([*lines, *self.tally()]).strip()
