from django.urls import path

from campaigns.journal.edits import editor
from scarbook.adventures.models import Adventure, Room
from scarbook.adventures.views import editing, marking, marks, running, shelf, tables

urlpatterns = [
    path("adventure/", shelf.adventure, name="adventure"),
    path("adventures/", shelf.adventures, name="adventures"),
    path("adventures/write/", shelf.write, name="write-adventure"),
    path("adventures/<int:pk>/", shelf.open_adventure, name="open-adventure"),
    path("adventures/<int:pk>/remove/", shelf.remove, name="remove-adventure"),
    path("adventures/<int:pk>/edit/<slug:field>/", editor(Adventure), name="edit-adventure"),
    path("adventures/<int:pk>/tables/new/", editing.new_table_tray, name="new-table"),
    path("adventures/<int:pk>/tables/add/", editing.add_table, name="add-table"),
    path("rooms/<int:pk>/", shelf.room, name="room"),
    path("rooms/<int:pk>/list/", shelf.rooms_tray, name="rooms"),
    path("rooms/<int:pk>/enter/", running.enter, name="enter-room"),
    path("rooms/<int:pk>/passage/", running.show_tray, name="passage-tray"),
    path("rooms/<int:pk>/mark/", marks.in_room, name="room-mark"),
    path("rooms/<int:pk>/mark/use/", marks.use, name="use-mark"),
    path("rooms/<int:pk>/mark/correct/", marks.correct, name="correct-mark"),
    path("rooms/<int:pk>/mark/lead/", marking.lead, name="lead-mark"),
    path("rooms/<int:pk>/marks/", marking.list_tray, name="room-marks"),
    path("rooms/<int:pk>/marks/add/", marking.mark, name="mark-words"),
    path("markings/<int:pk>/forget/", marking.forget, name="forget-marking"),
    path("rooms/<int:pk>/take/", marks.take, name="take-treasure"),
    path("rooms/<int:pk>/edit/", editing.room_tray, name="room-tray"),
    path("rooms/<int:pk>/edit/<slug:field>/", editor(Room), name="edit-room"),
    path("rooms/<int:pk>/add/", editing.add, name="add-room"),
    path("rooms/<int:pk>/split/", editing.split, name="split-room"),
    path("rooms/<int:pk>/join/", editing.join, name="join-room"),
    path("rooms/<int:pk>/remove/", editing.remove, name="remove-room"),
    path("tables/", tables.tables, name="tables"),
    path("tables/<int:pk>/", editing.table_tray, name="table-tray"),
    path("tables/<int:pk>/roll/", running.roll_table, name="roll-table"),
    path("tables/<int:pk>/mark/", marks.in_table, name="table-mark"),
    path("tables/<int:pk>/take/", marks.take_from_row, name="take-from-row"),
    path("tables/<int:pk>/rewrite/", editing.rewrite_table, name="rewrite-table"),
    path("tables/<int:pk>/remove/", editing.remove_table, name="remove-table"),
    path("passages/show/", running.show, name="show-passage"),
    path("passages/<int:pk>/put-away/", running.put_away, name="put-passage-away"),
    path("chance/", running.chance, name="chance"),
]
