from django.urls import path, re_path

from tutorial.phone import views

app_name = "phone"
urlpatterns = [
    path("worker.js", views.worker, name="worker"),
    re_path(r"^files/(?P<name>[0-9a-f]{32}(?:\.js)?)$", views.file, name="file"),
    path("sync/", views.sync, name="sync"),
]
