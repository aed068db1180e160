"""A few words to tap for a wound or a trauma, where typing would hold up the table."""

from django.utils.translation import gettext_lazy as _

OFFERED = 3
TRAUMAS = {
    "stress": (
        *(_("Jumps at noises"), _("Afraid of the dark"), _("Reckless")),
        *(_("Sleeps badly"), _("Trusts nobody"), _("Shaking hands")),
    ),
    "serious_wound": (_("A limp"), _("An ugly scar"), _("A stiff arm"), _("Headaches")),
    "critical_wound": (_("Lost an eye"), _("Lost a hand"), _("Short of breath"), _("Lame")),
}


def offered(phrases: tuple[object, ...], turn: int) -> list[str]:
    """They take turns, so that a party's wounds do not all read alike."""
    places = range(turn * OFFERED, (turn + 1) * OFFERED) if phrases else ()
    return [str(phrases[place % len(phrases)]) for place in places]
