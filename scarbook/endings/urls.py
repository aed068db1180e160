from django.urls import path

from scarbook.endings import views

urlpatterns = [
    path("fight/ending/", views.ending_tray, name="ending"),
    path("fight/end/", views.end, name="end-fight"),
    path("foes/<int:pk>/leaving/", views.leaving_tray, name="leaving"),
    path("foes/<int:pk>/remove/", views.remove, name="remove-foe"),
    path("endings/<int:number>/", views.amend_tray, name="amend-ending-tray"),
    path("endings/<int:number>/amend/", views.amend, name="amend-ending"),
]
