from django.urls import path

from scarbook.archive import views

urlpatterns = [
    path("import/", views.import_campaign, name="import-campaign"),
    path("c/<int:campaign>/export/", views.export_campaign, name="export-campaign"),
    path(
        "c/<int:campaign>/characters/<int:pk>/export/",
        views.export_character,
        name="export-character",
    ),
    path("c/<int:campaign>/import/", views.upload, name="upload"),
    path("c/<int:campaign>/import/preview/", views.preview, name="preview-upload"),
    path("c/<int:campaign>/import/confirm/", views.import_sheet, name="import-upload"),
]
