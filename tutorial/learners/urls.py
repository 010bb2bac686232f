from django.urls import include, path

from tutorial.learners import home_screen
from tutorial.learners.views import accounts, data, pages, secrets

own_pages = [
    path("progress/", pages.progress, name="progress"),
    path("account/", data.account, name="account"),
    path("account/data/", data.download, name="download"),
    path("account/delete/", data.delete, name="delete"),
    path("account/sign-up/", accounts.sign_up, name="sign_up"),
    path("account/sign-in/", accounts.sign_in, name="sign_in"),
    path("account/sign-out/", accounts.sign_out, name="sign_out"),
    path("account/recover/", accounts.recover, name="recover"),
    path("account/code/", secrets.recovery_code, name="recovery_code"),
    path("account/code/kept/", secrets.keep_code, name="keep_code"),
    path("account/code/new/", secrets.new_code, name="new_code"),
    path("account/password/", secrets.change_password, name="change_password"),
    path("account/home-screen/<slug:secret>/", home_screen.arrive, name="home_screen"),
]

urlpatterns = [
    path("", pages.home, name="home"),
    path("", include((own_pages, "learners"))),
]
