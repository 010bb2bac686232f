from django.urls import path

from tutorial.phone import views

app_name = "phone"
urlpatterns = [
    path("worker.js", views.worker, name="worker"),
    path("files/<str:name>", views.file, name="file"),
    path("sync/", views.sync, name="sync"),
]
