from django.urls import path

from campaigns.journal import views
from campaigns.journal.edits import editor
from campaigns.journal.models import GameSession
from campaigns.models import Campaign, Member

urlpatterns = [
    path("entries/<int:pk>/undo/", views.undo_entry, name="undo"),
    path("entries/<int:pk>/reveal/", views.reveal, name="reveal"),
    path("sessions/start/", views.start_session, name="start-session"),
    path("sessions/<int:pk>/merge/", views.merge_session, name="merge-session"),
    path("sessions/<int:pk>/split/", views.split_session, name="split-session"),
    path("sessions/<int:pk>/date/", views.date_session, name="date-session"),
    path("sessions/<int:pk>/end/", views.end_session, name="end-session"),
    path("sessions/<int:pk>/edit/<slug:field>/", editor(GameSession), name="edit-gamesession"),
    path("members/<int:pk>/edit/<slug:field>/", editor(Member), name="edit-member"),
    path("settings/<int:pk>/<slug:field>/", editor(Campaign), name="edit-campaign"),
]
