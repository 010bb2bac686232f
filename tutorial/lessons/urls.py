from django.urls import path

from tutorial.lessons import views
from tutorial.lessons.quizzes.views import quiz

app_name = "lessons"
urlpatterns = [
    path("", views.index, name="index"),
    path("ready/", views.ready, name="ready"),
    path("tonight/", views.tonight, name="tonight"),
    path("<slug:slug>/", views.lesson, name="lesson"),
    path("<slug:slug>/steps/", views.step, name="step"),
    path("<slug:slug>/steps/<int:number>/", views.step, name="step"),
    path("<slug:slug>/quiz/", quiz, name="quiz"),
]
