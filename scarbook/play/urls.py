from django.urls import include, path

from scarbook.play.views import (
    calls,
    cards,
    casting,
    checks,
    conditions,
    consequences,
    contests,
    fights,
    rolling,
)

character = [
    path("attempt/", rolling.roll_tray, name="attempt"),
    path("roll/", rolling.roll, name="roll"),
    path("rolls/<int:number>/", rolling.amend_tray, name="amend-tray"),
    path("rolls/<int:number>/amend/", rolling.amend, name="amend"),
    path("casts/<int:number>/", casting.amend_tray, name="amend-cast-tray"),
    path("casts/<int:number>/amend/", casting.amend, name="amend-cast"),
    path("save/", checks.save, name="save"),
    path("saves/<int:number>/again/", checks.save_again, name="save-again"),
    path("skill/", checks.skill, name="skill"),
    path("turning/", checks.turning_tray, name="turning"),
    path("turning/roll/", checks.turn_undead, name="turn-undead"),
    path("rivals/", contests.challenge_tray, name="rivals"),
    path("challenge/", contests.challenge, name="challenge"),
    path("conditions/", conditions.tray, name="conditions"),
    path("conditions/add/", conditions.add, name="add-condition"),
    path("struck/", fights.strike, name="strike"),
]

consequence = [
    path("resist/", consequences.resist, name="resist"),
    path("reroll/", consequences.reroll, name="reroll"),
    path("absorb/", consequences.absorb, name="absorb"),
    path("take/", consequences.take, name="take"),
    path("waive/", consequences.waive, name="waive"),
    path("edit/<slug:field>/", consequences.edit, name="edit-consequence"),
]

urlpatterns = [
    path("characters/<int:pk>/", include(character)),
    path("consequences/<int:pk>/", include(consequence)),
    path("consequences/", consequences.deal_tray, name="deal-tray"),
    path("consequences/deal/", consequences.deal, name="deal"),
    path("challenges/<int:pk>/answer/", contests.answer, name="answer"),
    path("challenges/<int:pk>/refuse/", contests.refuse, name="refuse"),
    path("challenges/<int:pk>/give-way/", contests.give_way, name="give-way"),
    path("spells/<int:pk>/", casting.cast_tray, name="spell"),
    path("spells/<int:pk>/cast/", casting.cast, name="cast"),
    path("calls/", calls.call_tray, name="call-tray"),
    path("calls/make/", calls.call, name="call"),
    path("calls/<int:pk>/dismiss/", calls.dismiss_call, name="dismiss-call"),
    path("foes/<int:pk>/strike/", fights.strike_tray, name="strike-tray"),
    path("foes/<int:pk>/morale/", fights.morale, name="morale"),
    path("foes/<int:pk>/conditions/", conditions.foe_tray, name="foe-conditions"),
    path("foes/<int:pk>/conditions/add/", conditions.add_to_foe, name="add-foe-condition"),
    path("conditions/<int:pk>/remove/", conditions.remove, name="remove-condition"),
    path(
        "foe-conditions/<int:pk>/remove/", conditions.remove_from_foe, name="remove-foe-condition"
    ),
    path("fight/reaction/", fights.reaction, name="reaction"),
    path("fight/begin/", fights.to_blows, name="to-blows"),
    path("fight/next-round/", fights.next_round, name="next-round"),
    path("dice/", checks.dice_tray, name="dice"),
    path("dice/throw/", checks.throw, name="throw"),
    path("dice/fortune/", checks.fortune, name="fortune"),
    path("cards/<int:number>/", cards.card, name="card"),
]
