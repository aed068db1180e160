"""Real dice, for every move at once: when a move needs a die that it lacks, the tray asks."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.access import TableRequest
from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from rules.dice import NoSuchFace, OutOfDice, ScriptedDice, Why

BLANK = -1


class RealDice(ScriptedDice):
    """The faces typed so far. With `finish`, the server rolls the blanks and all that follows."""

    def __init__(self, move: Move, faces: list[int], *, finish: bool) -> None:
        super().__init__(faces)
        self.facts, self.rest = move.entry.facts, move.dice if finish else None

    def roll(self, sides: int, count: int = 1, why: Why = "") -> tuple[int, ...]:
        if self.rest and not self.faces:
            return self.rest.roll(sides, count, why)
        self.facts["real_dice"] = True
        for place in range(min(count, len(self.faces))):
            if self.rest and self.faces[place] == BLANK:
                (self.faces[place],) = self.rest.roll(sides)
        if sides in (10, 100):  # these show their highest face as 0 or 00
            for place in range(min(count, len(self.faces))):
                self.faces[place] = self.faces[place] or sides
        try:
            return super().roll(sides, count, why)
        except NoSuchFace as error:
            raise Refusal(_("A d%(sides)d has no %(face)d.") % vars(error), "face") from error


def hand_over(request: TableRequest, move: Move) -> None:
    """Give the move real dice, if this person rolls them or this request brings them."""
    if "secret" in request.POST and not request.member.is_gm:
        return  # a player who rolled them would know
    finish = "server_rolls" in request.POST
    latest = [face.strip() for face in request.POST.getlist("face")]
    typed = request.POST.getlist("earlier_face") + ([] if finish and not any(latest) else latest)
    if not all(face.strip().isdecimal() and len(face) < 8 for face in typed if face or not finish):
        raise Refusal(_("Type the number that each die shows."), "face")
    if typed or request.member.real_dice or "real_dice" in request.POST:
        move.dice = RealDice(move, [int(face or BLANK) for face in typed], finish=finish)


def ask(request: TableRequest, need: OutOfDice) -> HttpResponse:
    """The same request again, with fields for the missing dice."""
    carried = [
        ("earlier_face" if name == "face" else name, value)
        for name, values in sorted(request.POST.lists())
        for value in values
    ]
    captions = (need.why,) * need.count if isinstance(need.why, str) else need.why
    context = {"need": need, "captions": captions, "carried": carried}
    return render(request, "journal/real_dice.html", context)
