"""The party as it stands and a prepared encounter, as the forecast takes them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.refusals import Refusal
from foes.models import Foe
from rules import foes
from rules.forecast import MELEE, MOST_ATTACKS, Band, Fighter, Forecast
from rules.saves import Save
from scarbook.forecast.forecaster import Busy, Forecaster, Interrupted
from sheets.models import Character, Fate

# One running and one waiting. Each holds one of the server's four threads; the rest are for rolls.
forecaster = Forecaster(places=2)


def can_fight(character: Character) -> bool:
    return character.fate == Fate.ALIVE and not character.is_dying and character.swaps_left is None


def as_fighter(character: Character) -> Fighter:
    return Fighter(
        thresholds={each: character.scores[each] + character.weapon_bonus for each in MELEE},
        save=character.target(Save.WOUNDS),
        track=None if character.is_ally else character.track,
        armour=sum(each.left for each in character.protections.all() if each.worn),
        block=tuple(character.block),
        level=character.level,
    )


def as_band(foe: Foe, campaign: Campaign) -> Band:
    return Band(
        count=foe.count,
        scores={action: foe.score_against(action) for action in MELEE},
        hits=foe.hits,
        attacks=foe.attacks,
        armour=sum(uses or 0 for uses in foe.defences.values()),
        morale=foe.morale or foes.USUAL_MORALE,
        hit_dice=foe.hit_dice if campaign.foes_from_numbers else None,
        stakes=foe.own_stakes,
    )


def foretell(
    campaign: Campaign, party: Sequence[Character], opposition: Sequence[Foe], reach: int | None
) -> Forecast:
    bands = [as_band(foe, campaign) for foe in opposition]
    if not bands:
        raise Refusal(_("This encounter has no foes yet. Add some to see its forecast."))
    if not party:
        raise Refusal(_("Nobody in the party can fight, so there is nothing to forecast."))
    if sum(band.count * band.fronts for band in bands) > MOST_ATTACKS:
        message = _("A forecast takes %(limit)d attacks a round at most. Use fewer foes.")
        raise Refusal(message % {"limit": MOST_ATTACKS})
    try:
        return forecaster.ask([as_fighter(character) for character in party], bands, reach)
    except Busy:
        message = _("Other forecasts are being worked out. Try again in a moment.")
        raise Refusal(message, status=429) from None
    except Interrupted:
        message = _("The forecast did not finish: the server is busy or stopping. Try again.")
        raise Refusal(message, status=429) from None
