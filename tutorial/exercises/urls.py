from django.urls import path

from tutorial.exercises.models import Run
from tutorial.exercises.views import answers, questions, runs

app_name = "exercises"
urlpatterns = [
    path("", questions.index, name="index"),
    path("drills/", questions.drills, name="drills"),
    path("practise/", questions.practise, name="practise"),
    path("mistakes/", questions.mistakes, name="mistakes"),
    path("mistakes/next/", questions.next_mistake, name="next_mistake"),
    path("test/", runs.start, {"mode": Run.Mode.TEST}, name="test"),
    path("streak/", runs.start, {"mode": Run.Mode.STREAK}, name="streak"),
    path("runs/<uuid:run_id>/", runs.run, name="run"),
    path("q/<str:token>/", answers.question, name="question"),
    path("<slug:slug>/", questions.new_of_kind, name="kind"),
    path("<slug:slug>/next/", questions.next_of_kind, name="next_of_kind"),
]
