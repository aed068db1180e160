"""What a socket says of a change: the log's lines, and the names of the stamps that moved.

It is made once for each role and language, through the same queries as a page.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.utils import translation

from campaigns.journal.stamps import EVERYWHERE
from campaigns.live.pages import SAID_AT_ONCE, Gap
from campaigns.models import Campaign, Member, only_one


class Wanted(NamedTuple):
    campaign_pk: int
    is_gm: bool
    language: str
    after: int
    at: int


@dataclass
class Update:
    changed: list[str]
    html: str = ""
    own_html: dict[int | None, str] = field(default_factory=dict)
    """By member, for the players who may undo one of the lines."""

    def for_member(self, pk: int) -> dict[str, Any]:
        return {"changed": self.changed, "html": self.own_html.get(pk, self.html)}


def make(wanted: Wanted) -> Update:
    if campaign := only_one(Campaign.objects.filter(pk=wanted.campaign_pk)):
        campaign.is_being_shown = True
    gap = campaign and Gap(Member(pk=0, campaign=campaign, is_gm=wanted.is_gm), wanted.after)
    if not gap or gap.everything:  # who is a GM may have changed, so each page asks for itself
        return Update([EVERYWHERE])
    # One written since the campaign was read may follow such a change. It is in the next update.
    entries = [each for each in gap.entries if each.changed_at <= gap.member.campaign.at]
    to_say = [each for each in gap.fresh if each in entries and wanted.is_gm][:SAID_AT_ONCE][::-1]

    def html(pk: int | None) -> str:
        reader = Member(pk=pk, campaign=campaign, is_gm=wanted.is_gm)
        context = {"entries": entries, "to_say": to_say, "reader": reader}
        return render_to_string("journal/new_lines.html", context).strip()

    authors = set() if wanted.is_gm else {each.by_id for each in entries}
    with translation.override(wanted.language):
        changed = gap.stamps.changed_after(wanted.after)
        return Update(changed, html(0), {pk: html(pk) for pk in authors})


being_made: dict[Wanted, asyncio.Task[Update]] = {}


async def shared(wanted: Wanted) -> Update:
    if wanted not in being_made:
        being_made[wanted] = asyncio.create_task(database_sync_to_async(make)(wanted))
        being_made[wanted].add_done_callback(lambda _: being_made.pop(wanted))
    return await asyncio.shield(being_made[wanted])  # one page closing must not cancel it for all
