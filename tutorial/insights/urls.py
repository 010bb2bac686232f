from django.urls import path

from tutorial.insights import views

app_name = "insights"
urlpatterns = [
    path("today/", views.today, name="today"),
    path("today/next/", views.go_on, name="go_on"),
    path("today/done/", views.done, name="done"),
    path("progress/analyse/", views.analyse, name="analyse"),
]
