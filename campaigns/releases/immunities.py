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


def parted(immunities: str) -> dict[str, str]:
    """Return the fields of a foe that change, if any do."""
    names = [each.strip() for each in re.split("[,;]", immunities)]
    for name in filter(MEANS.__contains__, names):
        others = (each for each in names if each and each != name)
        return {"harmed_by": MEANS[name], "immunities": ", ".join(others)[:200]}
    return {}
