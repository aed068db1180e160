from django.urls import path

from campaigns.accounts import language, views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-in/<slug:token>/", views.sign_in_link, name="sign-in-link"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("language/", language.choose, name="language"),
    path("account/", views.account, name="account"),
    path("account/another-device/", views.another_device, name="another-device"),
    path("account/devices/sign-out/", views.sign_out_device, name="sign-out-device"),
]
