"""Filtering the log."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from campaigns.models import Row
from journal.index import folded
from journal.models import Entry, Mention
from rules.pages.labels import LABELS

KINDS = {
    "rolls": (_("Rolls"), "roll amended save skill turning contest fortune dice morale reaction"),
    "harm": (
        _("Wounds and stress"),
        "dealt struck resisted absorbed taken waived wounded trauma trauma_removed fate "
        "stress_marked stress_cleared",
    ),
    "recovery": (_("Recovery"), "treated tended healed new_day wound_erased trauma_declined"),
    "spells": (_("Spells"), "cast spell_prepared spell_written spell_regained spell_removed"),
    "fights": (
        _("Fights"),
        "foes_appear round struck soaked foe_put hits_adjusted morale fight_ended",
    ),
    "treasure": (
        _("Treasure and levels"),
        "treasure passed coins_split bought starting_gold xp_awarded class promoted",
    ),
    "remarks": (_("Remarks"), "remark"),
}
MOST_TERMS = 8


def of_kind(entries: QuerySet[Entry], group: str) -> QuerySet[Entry]:
    return entries.filter(kind__in=KINDS[group][1].split())


def concerning(entries: QuerySet[Entry], row: Row) -> QuerySet[Entry]:
    mentions = Mention.objects.filter(campaign=row.campaign_id, key=row.key)  # type: ignore[attr-defined]
    return entries.filter(number__in=mentions.values("number"))


def saying(entries: QuerySet[Entry], text: str) -> QuerySet[Entry]:
    """Every word must be there. Facts hold keys, so a game term is looked for by its key too."""
    names = {(key, folded(str(name))) for group in LABELS.values() for key, name in group.items()}
    for term in folded(text).split()[:MOST_TERMS]:
        keys = {key for key, name in names if any(word.startswith(term) for word in name.split())}
        forms = [term, *keys] if len(term) > 2 else [term]
        entries = entries.filter(Q(*(("words__contains", form) for form in forms), _connector=Q.OR))
    return entries
