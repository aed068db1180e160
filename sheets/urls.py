from django.urls import include, path

from campaigns.journal.edits import editor
from sheets.models import Character, HouseClass, Trauma, Wound
from sheets.views import armour, condition, creation, gear, levels, recovery, spells

character = [
    path("swap/", creation.swap, name="swap"),
    path("promote/", creation.promote, name="promote"),
    path("details/", levels.details, name="details"),
    path("class/", levels.set_calling, name="set-class"),
    path("class/preview/", levels.preview, name="preview-class"),
    path("condition/", condition.condition, name="condition"),
    path("stress/mark/", condition.mark_stress, name="mark-stress"),
    path("stress/clear/", condition.clear_stress, name="clear-stress"),
    path("armour/", armour.tray, name="armour"),
    path("armour/wear/", armour.wear, name="wear-armour"),
    path("protections/add/", armour.add_protection, name="add-protection"),
    path("wounds/add/", condition.add_wound, name="add-wound"),
    path("aid/", recovery.aid_tray, name="aid-tray"),
    path("aid/give/", recovery.aid, name="aid"),
    path("spells/", spells.prepare_tray, name="spells"),
    path("spells/prepare/", spells.prepare, name="prepare"),
    path("spells/prepare-own/", spells.prepare_own, name="prepare-own"),
    path("spells/write/", spells.write_in_book, name="write-spell"),
    path("traumas/", condition.traumas_tray, name="traumas"),
    path("traumas/add/", condition.add_trauma, name="add-trauma"),
    path("items/add/", gear.add_item, name="add-item"),
    path("edit/martial/", levels.set_martial, name="set-martial"),
    path("edit/xp_bonus/", levels.set_xp_bonus, name="set-xp-bonus"),
    path("edit/<slug:field>/", editor(Character), name="edit-character"),
]

urlpatterns = [
    path("characters/new/", creation.new, name="new-character"),
    path("characters/roll-up/", creation.roll_up, name="roll-up"),
    path("characters/type-in/", creation.type_in, name="type-in"),
    path("characters/suggest/", creation.suggest, name="suggest-actions"),
    path("characters/<int:pk>/", include(character)),
    path("protections/<int:pk>/mark/", armour.mark_use, name="mark-use"),
    path("protections/<int:pk>/clear/", armour.clear_use, name="clear-use"),
    path("protections/<int:pk>/take-off/", armour.take_off, name="take-off"),
    path("protections/<int:pk>/remove/", armour.remove, name="remove-protection"),
    path("spells/<int:pk>/regain/", spells.regain, name="regain"),
    path("spells/<int:pk>/remove/", spells.remove, name="remove-spell"),
    path("classes/add/", levels.add_house_class, name="add-house-class"),
    path("classes/<int:pk>/", levels.house_class_tray, name="house-class"),
    path("classes/<int:pk>/remove/", levels.remove_house_class, name="remove-house-class"),
    path("classes/<int:pk>/edit/<slug:field>/", editor(HouseClass), name="edit-houseclass"),
    path("wounds/<int:pk>/", condition.wound_tray, name="wound"),
    path("wounds/<int:pk>/erase/", condition.erase_wound, name="erase-wound"),
    path("wounds/<int:pk>/edit/<slug:field>/", editor(Wound), name="edit-wound"),
    path("traumas/<int:pk>/remove/", condition.remove_trauma, name="remove-trauma"),
    path("traumas/<int:pk>/edit/<slug:field>/", editor(Trauma), name="edit-trauma"),
    path("items/<int:pk>/", gear.item_tray, name="item"),
    path("items/<int:pk>/reveal/", gear.reveal_item, name="reveal-item"),
    path("items/<int:pk>/remove/", gear.remove_item, name="remove-item"),
    path("items/<int:pk>/edit/<slug:field>/", gear.edit_item, name="edit-item"),
]
