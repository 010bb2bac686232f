from django.urls import path

from game.referee.views import questions, rule_sets, sheets

app_name = "referee"
urlpatterns = [
    path("rules/", rule_sets.rule_set, name="rules"),
    path("rules/<str:code>/", rule_sets.rule_set, name="rule_set"),
    path("referee/", questions.index, name="index"),
    path("referee/captures/", questions.captures, name="captures"),
    path("referee/count/", questions.count, name="count"),
    path("referee/match/", sheets.new, name="new_sheet"),
    path("referee/match/<uuid:sheet_id>/", sheets.sheet, name="sheet"),
    path("referee/match/<uuid:sheet_id>/remove/", sheets.remove, name="remove_sheet"),
    path("referee/match/<uuid:sheet_id>/<int:number>/", sheets.one_round, name="round"),
    path(
        "referee/match/<uuid:sheet_id>/<int:number>/remove/",
        sheets.remove_round,
        name="remove_round",
    ),
]
