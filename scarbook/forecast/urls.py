from django.urls import path

from scarbook.forecast import views

urlpatterns = [path("encounters/<int:pk>/forecast/", views.forecast, name="forecast")]
