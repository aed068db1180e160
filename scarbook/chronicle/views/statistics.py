"""The statistics pages. They are not live, or every roll would read the whole log again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.models import GameSession
from campaigns.live.pages import NO_LOG, live_page, still_page
from rules.rolls import D20, Outcome
from rules.words.labels import label
from rules.wounds import Severity, TraumaSource
from scarbook.chronicle.captions import CAPTIONS
from scarbook.chronicle.statistics import ENOUGH_D20S, Statistics, gather


@dataclass(frozen=True)
class Column:
    name: object
    count: int
    predicted: float | None = None


def chart(columns: Sequence[Column]) -> dict[str, Any]:
    """In percentages and not scaled, so that the chart's lettering keeps its size on a phone."""
    total = sum(each.count for each in columns)
    tallest = max(max(each.count, each.predicted or 0) for each in columns) or 1
    drawn = [
        vars(each)
        | {
            "share": each.count / (total or 1),
            "left": f"{place / len(columns):.2%}",
            "top": f"{1 - each.count / tallest:.2%}",
            "height": f"{each.count / tallest:.2%}",
            "mark": f"{1 - (each.predicted or 0) / tallest:.2%}",
        }
        for place, each in enumerate(columns)
    ]
    return {
        "columns": drawn,
        "total": total,
        "width": f"{1 / len(columns):.2%}",
        "predicts": columns[0].predicted is not None,
    }


def named(counts: Counter[str], names: Mapping[Any, object]) -> list[Column]:
    return [Column(name, counts[key]) for key, name in names.items()]


def columns_of(found: Statistics) -> dict[str, list[Column]]:
    uses = {
        "push": _("Pushes"),
        "resist": _("Saves"),
        "reroll": _("Re-rolls"),
        "refuse": _("Refusals"),
        "by_hand": _("By hand"),
    }
    wounds: dict[str, object] = {each: label(each, "severity") for each in Severity}
    sources = {
        TraumaSource.STRESS: _("Stress"),
        TraumaSource.SERIOUS_WOUND: label(Severity.SERIOUS, "severity"),
        TraumaSource.CRITICAL_WOUND: label(Severity.CRITICAL, "severity"),
        TraumaSource.OTHER: _("Other"),
    }
    made = found.predicted_saves
    return {
        "outcomes": [
            Column(label(each, "outcome"), found.outcomes[each], found.predicted(each))
            for each in Outcome
        ],
        "saves": [
            Column(pgettext("saves", "Made"), found.saves[True], made),
            Column(pgettext("saves", "Failed"), found.saves[False], found.saves.total() - made),
        ],
        "stress": named(found.stress, uses),
        "wounds": named(found.wounds, wounds | {"no_box": _("No box left")}),
        "traumas": named(found.traumas, sources),
        "d20s": [Column(face, found.faces[face], found.faces.total() / len(D20)) for face in D20],
    }


def page(request: TableRequest, session: GameSession | None) -> HttpResponse:
    found = gather(request.member, session)
    context = {
        "found": found,
        "charts": {
            name: chart(columns) | CAPTIONS[name] for name, columns in columns_of(found).items()
        },
        "enough": ENOUGH_D20S,
        "shown": session,
    }
    return live_page(request, "chronicle/statistics.html", context | NO_LOG, follows=())


@shows(Policy.MEMBER)
def of_campaign(request: TableRequest) -> HttpResponse:
    return still_page(request, lambda: page(request, None))


@shows(Policy.MEMBER, GameSession)
def of_session(request: TableRequest, session: GameSession) -> HttpResponse:
    return still_page(request, lambda: page(request, session))
