from django.urls import include, path

from journal.edits import editor
from sheets.models import Character, Item, Trauma, Wound
from sheets.views import condition, creation, gear

character = [
    path("swap/", creation.swap, name="swap"),
    path("details/", creation.details, name="details"),
    path("class/", creation.set_class, name="set-class"),
    path("condition/", condition.condition, name="condition"),
    path("stress/mark/", condition.mark_stress, name="mark-stress"),
    path("stress/clear/", condition.clear_stress, name="clear-stress"),
    path("armour/", condition.armour_tray, name="armour"),
    path("armour/wear/", condition.wear_armour, name="wear-armour"),
    path("wounds/add/", condition.add_wound, name="add-wound"),
    path("tend/", condition.tend, name="tend"),
    path("fate/", condition.set_fate, name="set-fate"),
    path("traumas/", condition.traumas_tray, name="traumas"),
    path("traumas/add/", condition.add_trauma, name="add-trauma"),
    path("items/add/", gear.add_item, name="add-item"),
    path("edit/<slug:field>/", editor(Character), name="edit-character"),
]

urlpatterns = [
    path("characters/new/", creation.new, name="new-character"),
    path("characters/roll-up/", creation.roll_up, name="roll-up"),
    path("characters/type-in/", creation.type_in, name="type-in"),
    path("characters/<int:pk>/", include(character)),
    path("protections/<int:pk>/mark/", condition.mark_use, name="mark-use"),
    path("protections/<int:pk>/clear/", condition.clear_use, name="clear-use"),
    path("wounds/<int:pk>/", condition.wound_tray, name="wound"),
    path("wounds/<int:pk>/erase/", condition.erase_wound, name="erase-wound"),
    path("wounds/<int:pk>/edit/<slug:field>/", editor(Wound), name="edit-wound"),
    path("traumas/<int:pk>/remove/", condition.remove_trauma, name="remove-trauma"),
    path("traumas/<int:pk>/edit/<slug:field>/", editor(Trauma), name="edit-trauma"),
    path("items/<int:pk>/", gear.item_tray, name="item"),
    path("items/<int:pk>/remove/", gear.remove_item, name="remove-item"),
    path("items/<int:pk>/edit/<slug:field>/", editor(Item), name="edit-item"),
]
