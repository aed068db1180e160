"""Release 0.2 listed what alone harms a B/X monster among its immunities, in the GM's language."""

import re

MEANS = {
    "Weapons without magic": "magic",
    "Weapons without silver or magic": "silver or magic",
    "All but fire": "fire",
    "All but fire and cold": "fire or cold",
    "All but fire and magic": "fire or magic",
    "Armi non magiche": "magia",
    "Armi né d’argento né magiche": "argento o magia",
    "Tutto tranne il fuoco": "fuoco",
    "Tutto tranne fuoco e freddo": "fuoco o freddo",
    "Tutto tranne fuoco e magia": "fuoco o magia",
}


def harmed_by(immunities: str) -> str:
    """Find it in that list, which stays as it is since stored blows name its parts."""
    names = (each.strip() for each in re.split("[,;]", immunities))
    return next((MEANS[name] for name in names if name in MEANS), "")
