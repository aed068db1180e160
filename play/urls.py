from django.urls import URLPattern, URLResolver, include, path

from play.views import cards, consequences, people, rolling, table

character = [
    path("", table.sheet, name="sheet"),
    path("attempt/", rolling.roll_tray, name="attempt"),
    path("roll/", rolling.roll, name="roll"),
    path("who-plays/", people.who_plays, name="who-plays"),
    path("hand-over/", people.hand_over, name="hand-over"),
]

consequence = [
    path("resist/", consequences.resist, name="resist"),
    path("reroll/", consequences.reroll, name="reroll"),
    path("absorb/", consequences.absorb, name="absorb"),
    path("take/", consequences.take, name="take"),
    path("waive/", consequences.waive, name="waive"),
    path("edit/<slug:field>/", consequences.edit, name="edit-consequence"),
]

campaign: list[URLPattern | URLResolver] = [
    path("", table.party, name="party"),
    path("sheet/", table.my_sheet, name="my-sheet"),
    path("characters/<int:pk>/", include(character)),
    path("consequences/<int:pk>/", include(consequence)),
    path("cards/<int:number>/", cards.card, name="card"),
    path("table/", people.table, name="table"),
    path("invite/", people.invite, name="invite"),
    path("invite/replace/", people.replace_invite, name="replace-invite"),
    path("members/<int:pk>/role/", people.set_role, name="set-role"),
    path("members/<int:pk>/remove/", people.remove_member, name="remove-member"),
]

urlpatterns = [
    path("join/<slug:token>/", people.join, name="join"),
    path("c/<int:campaign>/", include(campaign)),
]
