from django.urls import path

from tutorial.lessons import views
from tutorial.lessons.quizzes.views import quiz

app_name = "lessons"
urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:slug>/", views.lesson, name="lesson"),
    path("<slug:slug>/quiz/", quiz, name="quiz"),
]
