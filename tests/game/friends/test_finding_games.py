"""A player repeats some of their match, so that a learner's games are found by an index."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from game.table.models import Participation, Player
from tests.friends import Table, invite, match_at
from tests.games import play_again, play_out, start_game

MIGRATION = import_module("game.table.migrations.0013_a_learners_games_by_index")
REPEATED = ("way", "ending", "last_dealt", "had_stand_in", "has_won")


def repeated(players):
    return list(players.order_by("pk").values_list(*REPEATED))


def work_them_out_again():
    Player.objects.update(way="", ending="", last_dealt=None, had_stand_in=False, has_won=False)
    MIGRATION.repeat_the_matches(apps, SimpleNamespace(connection=connection))


def winners(table):
    return set(table.game.match.players.filter(has_won=True).values_list("name", flat=True))


def test_what_play_leaves_on_a_player_is_what_an_upgrade_works_out(visitor):
    play_out(visitor, first := start_game(visitor, rules="home", level="beginner"))
    play_again(visitor, first)
    visitor.post("/play/one-phone/", {"players": 2, "rules": "online"})
    invite(visitor)
    visitor.post(f"{(cancelled := invite(visitor))}arrange/", {"cancel": 1})
    assert match_at(cancelled).ending == "abandoned"

    (single := Table.of(2)).play_out()
    long = Table.of(2, length="match")
    long.play_out()
    long.deal_the_next_round(long.people["Sara"])
    long.rig_for("Sara")
    long.play_out()
    stood_in = Table.of(2)
    stood_in.stand_in_for("Sara")
    stood_in.come_back(stood_in.people["Sara"])
    partners, three = Table.of(4, partners="on"), Table.of(3)
    for table in (stood_in, partners, three):
        table.people["علی"].post(f"{table.url}resign/")
    assert len(winners(single)) == 1
    assert (winners(long), winners(partners)) == ({"Sara"}, {"Sara", "Mina"})
    assert winners(stood_in) == winners(three) == set()

    as_played = repeated(Player.objects)
    work_them_out_again()
    assert repeated(Player.objects) == as_played


def test_a_loaded_game_repeats_its_match_too(stranger):
    sara, _ali = table = Table.of(2)
    table.stand_in_for("Sara")
    table.play_out()
    play_out(sara, first := start_game(sara, rules="home", level="beginner"))
    play_again(sara, first)
    file = SimpleUploadedFile("data.json", sara.get("/account/data/").getvalue())
    stranger.post("/account/", {"whose": "-", "file": file})
    loaded = Player.objects.filter(match__origin__isnull=False, state="person")
    as_loaded = [row[:-1] for row in repeated(loaded)]
    work_them_out_again()
    assert [row[:-1] for row in repeated(loaded)] == as_loaded
    assert [had_stand_in for *_, had_stand_in in as_loaded] == [True, False]


def test_the_running_score_counts_only_matches_among_the_same_people(db):
    sara, ali = pair = Table.of(2)
    ali.post(f"{pair.url}resign/")
    other_friend, with_a_third = Table.of(2), Table.of(4, partners="on")
    ours = dict(pair.game.match.players.values_list("name", "learner"))
    for table, names in ((other_friend, ["Sara"]), (with_a_third, ours)):
        table.people["علی"].post(f"{table.url}resign/")
        for name in names:
            table.game.match.players.filter(name=name).update(learner=ours[name])
    assert Player.objects.filter(learner=ours["Sara"], has_won=True).count() == 3
    assert Player.objects.wins_among(ours.values()) == {ours["Sara"]: 1}
    assert [each.text for each in pair.page(sara).select("[data-running-score] dd")] == ["1", "0"]


def test_the_newest_rounds_leave_out_the_old_ones_of_a_match_that_was_taken_up_again(visitor):
    play_out(visitor, old := start_game(visitor, rules="home", level="beginner"))
    between = start_game(visitor)
    resumed = play_again(visitor, old)
    parts = Participation.objects.of(Player.objects.filter(state="person")[0].learner_id)
    assert [part.round for part in parts.newest(2)] == [resumed, between]
    assert [part.round for part in parts.newest(5)] == [resumed, between, old]
    assert not parts.started_since(timezone.now() + timedelta(seconds=1))
