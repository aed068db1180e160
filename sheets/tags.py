"""The words for what is on a sheet."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.common.bidi import isolated
from campaigns.journal.models import Entry
from campaigns.models import Member
from rules.actions import Action, Scores, read_through
from rules.classes import Calling, CharacterClass
from rules.saves import Needs, Target
from rules.words.labels import label
from sheets import describing
from sheets.entries.growth import ClassLevel
from sheets.models import Character, Item
from sheets.moves.levels import listed

register = template.Library()
register.filter("languages_spoken", describing.languages)
register.filter(describing.given_languages)
register.filter("class_traits", describing.traits)


@register.filter
def calling_name(calling: Calling) -> str:
    return str(ClassLevel(calling.character_class.name, calling.level))


@register.filter
def callings_short(callings: Sequence[Calling]) -> str:
    named = (f"{isolated(label(e.name, 'class'))} {e.level or ''}" for e in listed(callings))
    return " / ".join(map(str.strip, named))


@register.filter
def callings_name(callings: Sequence[Calling]) -> str:
    return callings_short(callings) if len(callings) > 1 else calling_name(callings[0])


@register.inclusion_tag("sheets/class_terms.html")
def class_terms(chosen: CharacterClass, scores: Scores, *, sets_xp: bool = True) -> dict[str, Any]:
    """Say what XP bonus these scores earn in a class, and which of its minimums they miss."""

    def scored(action: Action) -> str:
        return f"{label(action, 'action')} {scores[action]}"

    missed = {read_through(key): least for key, least in chosen.shortfalls(scores).items()}
    bonus = chosen.bonus_for(scores)
    return {
        "sets_xp": sets_xp and bool(chosen.xp),
        "bonus": f"{bonus:+d}%".replace("-", "−") if bonus else "",
        "reasons": ", ".join(map(scored, chosen.xp_actions)),
        "shortfalls": missed,
    }


@register.filter
def as_save(target: Target, save: str) -> str:
    sentence = {
        Needs.UNDER: _("%(name)s, under %(number)s"),
        Needs.OVER: _("%(name)s save, over %(number)s"),
        Needs.AT_OR_OVER: _("%(name)s save, %(number)s or over"),
    }[target.needs]
    return sentence % {"name": label(save, "save_or_action"), "number": target.number}


@register.filter
def uses_left(left: int | None, protection: str) -> str:
    named = {"what": isolated(protection or "") or _("Armour"), "left": left}
    if left is None:
        return _("Immune: %(what)s") % named
    return ngettext("%(what)s: %(left)s use left", "%(what)s: %(left)s uses left", left) % named


@register.simple_tag
def class_preview(character: Character, place: int, by: int = 0) -> str:
    """The address of the tray that shows one of its classes, so many levels on."""
    calling = character.callings[place]
    level = calling.level + by if by else calling.level or 1
    query = {"place": place, "class_key": calling.character_class.key, "level": level}
    query |= {"drain": "on"} if by < 0 else {}
    return reverse("preview-class", args=[character.campaign_id, character.pk], query=query)


@register.filter
def unrevealed(entry: Entry, member: Member) -> list[Item]:
    """The entry's items that this member could reveal."""
    items = Item.visible_to(member).filter(pk__in=entry.touched_pks(Item))
    return [item for item in items if item.can_be_revealed] if member.is_gm else []
