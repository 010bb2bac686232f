from django.urls import path

from game.referee.views import questions, rounds, rule_sets, sheets

SHEET = "referee/match/<uuid:sheet_id>"

app_name = "referee"
urlpatterns = [
    path("rules/", rule_sets.rule_set, name="rules"),
    path("rules/<str:code>/", rule_sets.rule_set, name="rule_set"),
    path("referee/", sheets.index, name="index"),
    path("referee/captures/", questions.captures, name="captures"),
    path("referee/count/", questions.count, name="count"),
    path("referee/match/", sheets.new, name="new_sheet"),
    path(f"{SHEET}/", sheets.sheet, name="sheet"),
    path(f"{SHEET}/again/", sheets.again, name="again"),
    path(f"{SHEET}/players/", sheets.players, name="players"),
    path(f"{SHEET}/rules/", rule_sets.sheets_rules, name="sheets_rules"),
    path(f"{SHEET}/remove/", sheets.remove, name="remove_sheet"),
    path(f"{SHEET}/<int:number>/", rounds.one_round, name="round"),
    path(f"{SHEET}/<int:number>/tie/", rounds.break_tie, name="break_tie"),
    path(f"{SHEET}/<int:number>/remove/", rounds.remove_round, name="remove_round"),
]
