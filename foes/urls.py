from django.urls import path

from campaigns.journal.edits import editor
from foes.models import Encounter, Meeting
from foes.moves import meetings
from foes.views import adding, bestiary, hits, roster

urlpatterns = [
    path("monsters/", bestiary.page, name="bestiary"),
    path("monsters/bx/", bestiary.monster_tray, name="monster"),
    path("monsters/add/", bestiary.add, name="add-monster"),
    path("foes/", roster.encounters, name="encounters"),
    path("foes/new/", adding.add_tray, name="add-foes"),
    path("foes/add/", adding.add_named, name="add-foe"),
    path("foes/read/", adding.read_pasted, name="read-stat-blocks"),
    path("foes/add-read/", adding.add_pasted, name="add-stat-blocks"),
    path("foes/<int:pk>/", roster.foe_tray, name="foe"),
    path("foes/<int:pk>/hide/", roster.hide, name="hide-foe"),
    path("foes/<int:pk>/keep/", roster.keep, name="keep-foe"),
    path("foes/<int:pk>/special-attack/", roster.special_attack, name="special-attack"),
    path("foes/<int:pk>/meet-again/", roster.meet_again, name="meet-again"),
    path("foes/<int:pk>/edit/<slug:field>/", roster.edit_foe, name="edit-foe"),
    path(
        "meetings/<int:pk>/edit/<slug:field>/",
        editor(Meeting, meetings.overrule),
        name="edit-meeting",
    ),
    path("figures/<int:pk>/mark/", hits.mark, name="mark-hit"),
    path("figures/<int:pk>/clear/", hits.clear, name="clear-hit"),
    path("figures/<int:pk>/put/", hits.put, name="put-figure"),
    path("blows/<int:pk>/soak/", hits.soak_blow, name="soak-blow"),
    path("blows/<int:pk>/past/", hits.let_past, name="let-past"),
    path("blows/<int:pk>/harmless/", hits.harmless, name="harmless-blow"),
    path("foes/<int:pk>/tell-harm/", hits.tell_harm, name="tell-harm"),
    path("encounters/add/", roster.add_encounter, name="add-encounter"),
    path("encounters/<int:pk>/bring/", roster.bring, name="bring-encounter"),
    path("encounters/<int:pk>/remove/", roster.remove_encounter, name="remove-encounter"),
    path("encounters/<int:pk>/edit/<slug:field>/", editor(Encounter), name="edit-encounter"),
]
