from django.urls import path

from adventures.views import reading

urlpatterns = [
    path("adventures/read/", reading.page, name="read-adventure"),
    path("adventures/read/file/", reading.upload, name="upload-adventure"),
    path("adventures/read/text/", reading.paste, name="paste-adventure"),
    path("adventures/read/progress/", reading.progress, name="adventure-progress"),
    path("adventures/read/keep/", reading.keep, name="keep-adventure"),
]
