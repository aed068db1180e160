"""The card that opens a session. Everyone gets the same one, so it holds no secret."""

from datetime import timedelta
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.journal import cache, sessions
from campaigns.journal.facts import kinds_where
from campaigns.journal.models import GameSession
from campaigns.journal.stamps import LINKS, Stamps
from campaigns.models import Campaign, Member
from rules.exploring import LIGHTS
from scarbook.chronicle.recap import Recap, tellable
from scarbook.notes.entries import Arrived, OfNote
from scarbook.notes.models import Kind, Note
from scarbook.notes.names import names_for
from scarbook.pictures.models import Handout
from scarbook.play.party import load_lines
from scarbook.play.scene import is_fighting
from sheets.models import Character

LASTS = timedelta(hours=1)
LAST_LINES = 3
THREADS = 5
LOOK_BACK = 500
HURTS = ("sheets.wound", "play.condition", LINKS)
"""The stamps that it follows."""


def whereabouts(reader: Member, session: GameSession) -> str:
    """The last place that the log has named."""
    names = names_for(reader)
    places = dict(Note.visible_to(reader).filter(kind=Kind.PLACE).values_list("pk", "name"))
    earlier = tellable(reader.campaign_id).filter(number__lt=session.first, secret=False)
    upkeep = kinds_where(lambda each: issubclass(each, OfNote) and each is not Arrived)
    for entry in (
        earlier.exclude(kind__in=upkeep).filter(quiet=False).order_by("-number")[:LOOK_BACK]
    ):
        if place := entry.public_facts.whereabouts:
            page = Note.visible_to(reader).filter(pk__in=entry.touched_pks(Note)).first()
            return page.name if page else place
        said = "\n".join(each for each in entry.facts.values() if isinstance(each, str))
        if named := [places[pk] for _start, _end, pk in names.find(said) if pk in places]:
            return named[-1]
    return ""


def hurts_of(character: Character) -> list[Any]:
    lasting = [each for each in character.lines["conditions"] if each.name not in LIGHTS]
    return [*character.lines["wounds"], *lasting]


def gathered(reader: Member, session: GameSession, last: GameSession) -> dict[str, Any]:
    characters = list(Character.living(reader))
    load_lines(characters, ["wounds", "conditions"])
    last.campaign = reader.campaign
    story = Recap(last).without_the_week().story()
    told = [line.text for line in story.lines if line.mark != story.HEADING and line.text]
    threads = Note.visible_to(reader).filter(kind=Kind.THREAD, done=False).defer("text")
    handouts = Handout.visible_to(reader).filter(origin__gte=last.first, origin__lt=session.first)
    return {
        "handouts": list(handouts)[-THREADS:],
        "where": whereabouts(reader, session),
        "ending": " ".join(told[-LAST_LINES:]),
        "hurt": {
            each.name: [str(line) for line in lines]
            for each in characters
            if (lines := hurts_of(each))
        },
        "threads": sorted(threads, key=lambda e: (e.due is None, e.due, -e.pk))[:THREADS],
    }


def card(campaign: Campaign, session: GameSession) -> str:
    """Nothing for a first session, after its first hour, or once a fight has begun."""
    reader = Member(campaign=campaign)
    if session.number == 1 or session.ended or timezone.now() - session.started > LASTS:
        return ""
    has_fought = campaign.round_from >= session.first or is_fighting(campaign)
    if has_fought or not (last := sessions.before(session)):
        return ""
    key = cache.key("previously", campaign.invite, session.pk, Stamps(reader).latest(HURTS))

    def draw() -> str:
        facts = gathered(reader, session, last)
        context = facts | {"reader": reader, "session": session, "campaign": campaign}
        return render_to_string("chronicle/previously.html", context) if any(facts.values()) else ""

    return cache.drawn_once(key, draw)
