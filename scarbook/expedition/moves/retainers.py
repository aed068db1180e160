"""Hiring a retainer, and putting their loyalty to the test."""

from itertools import count

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from rules import actions, exploring
from scarbook.expedition.entries import Hired, LoyaltyChecked
from scarbook.expedition.models import Service
from sheets.models import Character

NAMES = (
    *("Alda", "Berto", "Cosma", "Dunstan", "Edda", "Folco", "Gisla", "Hob", "Ines", "Jory"),
    *("Kessa", "Lando", "Marta", "Nilo", "Oda", "Piran", "Runa", "Sabin", "Tilde", "Ugo"),
)


def free_name(face: int, taken: set[str]) -> str:
    """The one rolled, or else the next that nobody has."""
    names = NAMES[face - 1 :] + NAMES[: face - 1]
    numbered = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in names)
    return next(name for name in numbered if name not in taken)


def hire(move: Move, employer: Character) -> None:
    """A normal human, whose sheet the employer's player keeps."""
    everyone = Character.visible_to(move.member)
    check_room(everyone)
    (face,) = move.dice.roll(len(NAMES), why="name")
    scores = {key.value: sum(faces) for key, faces in actions.roll_scores(move.dice).items()}
    name = free_name(face, set(everyone.values_list("name", flat=True)))
    retainer = move.create(Character, owner_id=employer.owner_id, name=name, is_ally=True, **scores)
    employ(move, retainer, employer)


def employ(move: Move, retainer: Character, employer: Character) -> None:
    if Service.running(move.campaign).filter(character=retainer, employer=employer).exists():
        return
    for earlier in Service.objects.filter(character=retainer):
        move.delete(earlier)
    loyalty = exploring.loyalty(employer.bargain)
    service = move.create(Service, character=retainer, employer=employer, loyalty=loyalty)
    move.link(retainer)
    move.record(Hired(employer.name, retainer.name, service.wage, loyalty))


def check_loyalty(move: Move, service: Service) -> None:
    move.concerns(service.character)
    faces = move.dice.roll(6, 2, why="loyalty")
    move.log(LoyaltyChecked(service.character.name, faces, service.loyalty))
