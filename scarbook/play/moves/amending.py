"""Putting a roll right: the same dice are read again, against the numbers of their time."""

from copy import copy
from dataclasses import replace
from typing import Any

from django.db.models import Q
from msgspec import structs

from campaigns.journal.dependants import MOST_READ_UNDER_LOCK
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from foes.models import Blow, Figure
from foes.moves import hits
from rules.consequences import Harm
from rules.magic import Tradition
from rules.rolls import ActionRoll, Opposition
from rules.stakes import Effect, Stakes
from scarbook.play.entries.rolls import Amended, Reading
from scarbook.play.models import Consequence
from scarbook.play.moves import conditions, refunds
from scarbook.play.moves.rolling import Attempt, land, log_reading, read, reading_of
from sheets.models import Character, Spell


def standing_reading(roll: Entry) -> Entry:
    thread = Entry.objects.filter(campaign=roll.campaign_id, about=roll.number, undone=False)
    return thread.filter(kind=Amended.kind).first() or roll


def as_it_stood(character: Character, roll: Entry) -> Character:
    """A copy with the scores of that time, never saved."""
    first, then = read(roll), copy(character)
    scores = first.scores or {first.action.value: first.threshold - first.bonus}
    for action in character.scores:
        setattr(then, action, scores.get(action, character.scores[action]))
    return then


def of_its_time(attempt: Attempt, standing: Entry, met: Figure | None) -> Attempt:
    """The push was paid for before the dice, so it stays as it was."""
    was = read(standing, whole=True)
    attempt = replace(attempt, push=was.push, strength=was.strength, lasts=was.lingers)
    if was.spell and not attempt.spell:  # struck from the sheet since
        tradition = next(
            (each for each in Tradition if each.action == was.action), Tradition.ARCANE
        )
        attempt = replace(attempt, spell=Spell(name=was.spell, tradition=tradition))
        attempt = attempt.aimed_at(attempt.target) if attempt.target else attempt
    if was.covered and met and met == attempt.target:
        pks = standing.touched_pks(Figure)[: was.covered]
        others = Figure.objects.filter(pk__in=pks).exclude(pk=met.pk).select_related("foe")
        attempt = replace(attempt, covered=(met, *others))
    if met and met == attempt.target and was.action == attempt.action:
        # What went without saying then is not filled in from the foe's numbers of today.
        said, now = attempt.by_hand.over(was.stated), attempt.stakes
        stakes = Stakes(said.effect and now.effect, said.danger and now.danger)
        attempt = replace(attempt, stakes=stakes)
    old, new = was.opposition, attempt.opposition
    if met and met == attempt.target and old and old.number and new and old.is_save == new.is_save:
        scores = met.foe.other_scores
        if old.is_save or scores[was.action] == scores[attempt.action]:
            return replace(attempt, opposition=Opposition(old.number, old.is_save))
    return attempt


def reread(
    character: Character, roll: Entry, attempt: Attempt, faces: tuple[int, int]
) -> ActionRoll:
    first = read(roll)
    bonus = first.bonus if first.weapon else first.weapon_bonus
    bonus = character.weapon_bonus if bonus is None else bonus
    threshold = as_it_stood(character, roll).scores[attempt.action] + bonus * attempt.weapon
    return ActionRoll(threshold, attempt.opposition, *faces)


def amend(
    move: Move,
    character: Character,
    entry: Entry,
    attempt: Attempt,
    met: Figure | None = None,
    faces: tuple[int, int] | None = None,
) -> None:
    """`met` is the figure that the standing reading was against. `faces` corrects real dice."""
    standing = standing_reading(entry)
    was = read(standing).alone
    attempt = of_its_time(attempt, standing, met)
    move.concerns(character, *attempt.rows)
    follow_earlier_readings(move, entry)
    roll = reread(character, entry, attempt, faces or (was.own, was.other))
    due = attempt.consequence() if roll.outcome.has_consequence else None
    put_consequence_right(move, character, entry, due, met)
    blows = put_blows_right(move, entry, was, met, attempt, roll)
    now = structs.asdict(reading_of(as_it_stood(character, entry), attempt, roll, blows))
    now["real_dice"] = read(entry).real_dice
    log_reading(move, attempt, Amended(**now, was=was), about=entry.number)
    if (whole := read(standing, whole=True).alone) != was:
        move.tell_gm(was=whole.stored())


def follow_earlier_readings(move: Move, roll: Entry) -> None:
    """It starts from what they left, so none is undone or brought back from under it."""
    thread = Entry.objects.filter(campaign=move.campaign, about=roll.number, kind=Amended.kind)
    move.trail.claims.append(roll.claims("reading"))
    move.trail.rest_on(*(each.claims("undone") for each in thread.only("pk")))


def put_consequence_right(
    move: Move, character: Character, roll: Entry, due: dict[str, Any] | None, met: Figure | None
) -> None:
    consequence = character.consequences.filter(origin=roll.number).first()
    if consequence is None:
        # Today's spell is not at stake in yesterday's roll.
        if due and not (due["harm"] is Harm.SPELL and refunds.spell_is_past(roll, due["spell_id"])):
            move.create(Consequence, character=character, origin=roll.number, **due)
        return
    if due and due["harm"] is Harm.AMMUNITION and not due["item_id"]:
        # What has left the sheet since was not on offer in the tray, and is still what was shot.
        is_held = character.items.filter(pk=consequence.item_id or 0).exists()
        due["item_id"] = None if is_held else consequence.item_id
    wound = character.wounds.filter(origin=roll.number).first()
    words = wound.words if wound and wound.words else consequence.words
    refunds.take_back_what_no_longer_holds(move, consequence, due)
    if due is None:
        move.delete(consequence)
    elif not consequence.ending:
        words = due["words"] if words in ("", met and met.foe.name) else words
        if due["harm"] == consequence.harm:  # then the GM's word on the save stands
            due = {key: due[key] for key in ("severity", "item_id")}
        move.update(consequence, **due | {"words": words})
    elif (due["harm"], due["severity"]) != (consequence.harm, consequence.severity):
        # Opened again by an undo, it would offer what the earlier reading had at stake.
        move.trail.rest_on(consequence.claims("ending"))


def put_blows_right(
    move: Move, entry: Entry, was: Reading, met: Figure | None, attempt: Attempt, roll: ActionRoll
) -> list[Blow]:
    """What the GM said of a blow holds for its new reading."""
    dealt = Blow.objects.filter(campaign=move.campaign, origin=entry.number)
    if met and was.hits and not was.scores:  # release 0.1 kept no blow
        marked = 0 if was_soaked(entry, met) else was.marked
        move.create(Blow, figure=met, origin=entry.number, dealt=was.hits, marked=marked)
    blows = list(dealt.all())
    worked = was.outcome.has_effect and was.effect is not Effect.NONE
    lasts_alike = not was.lingers or worked == attempt.works(roll)
    if (met, was.hits) == (attempt.target, attempt.hits(roll)) and lasts_alike:
        return blows
    for blow in blows:
        hits.take_back(move, blow)
    if was.lingers:
        conditions.take_back(move, entry.number)
    for figure in attempt.figures:
        figure.refresh_from_db()  # it may be one of those, read before that
    earlier = next((each for each in blows if each.figure == attempt.target), None)
    if not attempt.target or earlier is None or earlier.stopped or len(attempt.covered) > 1:
        return land(move, attempt, roll, entry.number)
    if not (attempt.hits(roll) or earlier.parried_by):
        return []
    if not (earlier.marked or earlier.parried_by):  # soaked whole under release 0.1
        return []
    defence = earlier.parried_by or None
    return [hits.land(move, attempt.target, attempt.hits(roll), entry.number, defence)]


def was_soaked(roll: Entry, figure: Figure) -> bool:
    """A soak took back the last blow, so it was this roll's if no other came between."""
    soon = (roll.number + 1, roll.number + MOST_READ_UNDER_LOCK)
    later = Entry.objects.filter(campaign=roll.campaign_id, number__range=soon, undone=False)
    blows = Q(kind__in=["roll", "cast"], facts__hits__gt=0) | Q(kind="hits_adjusted")
    steps = later.filter(blows | Q(kind="soaked")).order_by("number").values_list("kind", "touched")
    return next((kind for kind, touched in steps if figure.key in touched), None) == "soaked"
