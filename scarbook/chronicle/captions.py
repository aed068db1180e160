"""The words around each chart of the statistics."""

from django.utils.translation import gettext_lazy as _

CAPTIONS = {
    "outcomes": {
        "title": _("Action rolls"),
        "rows": _("Outcome"),
        "counted": _("Rolled"),
        "note": _(
            "The prediction adds up each roll’s own odds. A few rolls can stray far from it."
        ),
    },
    "saves": {
        "title": _("Saves"),
        "rows": _("Outcome"),
        "counted": _("Rolled"),
        "note": _("A re-roll counts as another save."),
    },
    "stress": {
        "title": _("Stress spent"),
        "rows": _("Use"),
        "counted": _("Stress"),
        "note": _(
            "A refusal answers another character’s persuasion. By hand is a box marked on the"
            " sheet."
        ),
    },
    "wounds": {
        "title": _("Wounds"),
        "rows": _("Severity"),
        "counted": _("Wounds"),
        "note": _("Each counts in the row where it landed, even if it has healed since."),
    },
    "traumas": {
        "title": _("Traumas"),
        "rows": _("Cause"),
        "counted": _("Traumas"),
        "note": _(
            "From running out of stress, or from a wound if the GM named one. Each counts "
            "even if it was removed later."
        ),
    },
    "d20s": {"title": _("The server’s d20s"), "rows": _("Face"), "counted": _("Rolled")},
}
