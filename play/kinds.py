"""Where a kind of entry counts. One that is listed nowhere is still logged, live and undoable."""

from django.utils.translation import gettext_lazy as _

KINDS = {
    "rolls": (_("Rolls"), "roll amended save skill turning contest fortune dice morale reaction"),
    "harm": (
        _("Wounds and stress"),
        "dealt struck resisted absorbed taken waived wounded trauma trauma_removed fate "
        "stress_marked stress_cleared",
    ),
    "recovery": (_("Recovery"), "treated tended healed new_day wound_erased trauma_declined"),
    "spells": (_("Spells"), "cast spell_prepared spell_written spell_regained spell_removed"),
    "fights": (
        _("Fights"),
        "foes_appear round struck soaked foe_put hits_adjusted morale fight_ended",
    ),
    "treasure": (
        _("Treasure and levels"),
        "treasure passed coins_split bought sold valuables_sold starting_gold xp_awarded "
        "class promoted",
    ),
    "remarks": (_("Remarks"), "remark"),
}
"""The log's filters. The table screen shows the latest of the rolls."""

ACTS = ("roll", "amended", "cast", "skill", "turning", "treated", "tended", "healed")
"""These are a character's act for the round."""

OF_PEOPLE = (
    "remark",
    "dice",
    "fortune",
    "joined",
    "left",
    "renamed",
    "role",
    "removed",
    "seat_moved",
)
"""In these, `who` is a person and not a character."""
