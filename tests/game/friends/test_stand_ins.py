"""Every move has its chooser, and nothing that a bot did is told as a person's."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.utils import timezone

from game.rules.record_text import write_record
from game.table.models import Participation, StoredMatch, StoredMove, StoredRound
from tests.accounts import delete_everything, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table
from tests.games import move_form, play_again, play_out, seat_in, start_game
from tests.pages import downloaded, soup, texts

MIGRATION = import_module("game.table.migrations.0008_choosers_and_times")
PERSON, STAND_IN, UNKNOWN = ("person", None), ("bot", "strong"), (None, None)


@pytest.fixture
def table(db):
    return Table.of(2)


def choosers(game):
    return list(game.moves.values_list("chooser", "level"))


def test_a_move_against_bots_has_its_chooser_and_its_time(visitor):
    game, before = start_game(visitor, players=3), timezone.now()
    visitor.post(game.get_absolute_url(), move_form(game.replay()))
    assert choosers(game) == [PERSON, ("bot", "casual"), ("bot", "casual")]
    assert all(before <= move.played_at <= timezone.now() for move in game.moves.all())
    play_out(visitor, game)
    assert choosers(play_again(visitor, game)) == [("bot", "casual")] * 2


def test_a_loaded_record_names_no_chooser_and_no_time(visitor):
    play_out(visitor, game := start_game(visitor, level="beginner"))
    visitor.post("/play/load/", {"text": write_record(game.replay(), 0)})
    loaded = StoredRound.objects.exclude(id=game.id).get()
    assert choosers(loaded) == [UNKNOWN] * 48
    assert not loaded.moves.exclude(played_at=None).exists()
    assert seat_in(loaded).stand_in_turns == seat_in(loaded).chosen_turns == frozenset()


def test_a_scripted_reply_is_a_bots_of_no_level(visitor):
    seat = seat_in(game := start_game(visitor))
    after = seat.state.play(seat.state.legal_moves()[0])
    seat.advance_to(after.play(after.legal_moves()[0]))
    assert choosers(game) == [PERSON, ("bot", None)]


def test_on_one_phone_people_choose_every_move(visitor):
    visitor.post("/play/one-phone/", {"players": 2})
    play_out(visitor, game := StoredRound.objects.get())
    assert choosers(game) == [PERSON] * 48


def test_a_seat_knows_its_stand_ins_turns_through_a_return_and_a_take_back(table):
    sara, ali = table
    table.move(2)
    table.stand_in_for("Sara")
    table.move()
    table.come_back(sara)
    assert choosers(table.game) == [PERSON, PERSON, STAND_IN, PERSON, STAND_IN]
    assert (table.seat("Sara").stand_in_turns, table.seat("علی").stand_in_turns) == ({2, 4}, set())
    table.vote(sara, "take back")
    table.vote(ali, "take back", "agree")
    seat = table.seat("Sara")
    seat.play(seat.view().legal_moves()[0])
    for each in (seat, table.seat("Sara")):
        assert (each.stand_in_turns, each.chosen_turns) == ({2}, {0, 4})
    seat.take_back_to(2)
    assert (seat.stand_in_turns, seat.chosen_turns) == (set(), {0})


def test_every_browser_tells_each_move_as_its_choosers(table):
    sara, ali = table
    table.stand_in_for("Sara")
    table.come_back(sara)
    table.move(2)
    for person, starts in [
        (sara, ["The bot in your seat ", "علی ", "You "]),
        (ali, ["The bot in Sara's seat ", "You ", "Sara "]),
    ]:
        story = soup(person.get(f"{table.url}story/"))
        for call in story.select(".call"):
            call.decompose()
        told = texts(story, ".story li")
        assert [line[: len(start)] for line, start in zip(told, starts, strict=True)] == starts


def test_the_database_finds_the_seat_that_the_rules_give_in_every_round(db):
    table = Table.of(3, length="match")
    table.play_out()
    table.deal_the_next_round(table.people["Sara"])
    table.move(5)
    for part in Participation.objects.all():
        own = part.round.moves.in_the_seat_of(part.player.first_seat)
        history = enumerate(part.round.replay().board.history)
        seat = part.round.seat_of(part.player)
        assert [move.turn for move in own] == [turn for turn, made in history if made.seat == seat]


def test_a_round_that_a_bot_won_is_not_the_persons_win(table):
    sara, ali = table
    table.move(2)
    table.stand_in_for("Sara")
    # Against the worst of moves the bot wins on nearly any deck, and this one is seeded.
    while not (state := table.game.replay()).is_over:
        move = min(state.legal_moves(), key=lambda each: len(each.taken))
        ali.post(table.url, move_form(state, move))
    table.come_back(sara)
    assert table.seat("Sara").part.place == 0
    assert texts(table.page(sara), ".headline, [data-stand-in]") == [
        "You won this round, with a bot’s help.",
        "A bot played 23 of your 24 moves in this round.",
    ]
    assert texts(table.page(ali), "[data-stand-in]") == [
        "A bot played 23 of the 24 moves for Sara in this round."
    ]
    assert not table.page(sara).select("[data-running-score]")
    rows = [
        texts(soup(each.get("/en/play/games/")), ".rows small + small, .rows .badge")
        for each in table
    ]
    assert rows == [["A bot played for you", "You won, with a bot’s help"], ["You lost"]]


@pytest.mark.parametrize(
    ("winner", "headline", "badge", "wins"),
    [
        (
            "Sara",
            "You won the match, with help from the bot that played for you.",
            "You won, with a bot’s help",
            [],
        ),
        ("علی", "You won the match!", "Match won", ["1", "0"]),
    ],
)
def test_a_stand_in_in_an_earlier_round_marks_only_its_own_seats_match(
    db, winner, headline, badge, wins
):
    sara, _ali = table = Table.of(2, length="match")
    table.stand_in_for("Sara")
    table.come_back(sara)
    table.play_out()
    table.deal_the_next_round(sara)
    table.rig_for(winner)
    table.play_out()
    page = table.page(table.people[winner])
    assert texts(page, ".headline, [data-stand-in]") == [headline]
    assert texts(page, "[data-running-score] dd") == wins
    assert texts(soup(table.people[winner].get("/en/play/games/")), ".rows .badge") == [badge]


def test_choosers_are_exported_and_outlast_a_merge_and_the_others_deletion(table):
    sara, ali = table
    table.stand_in_for("Sara")
    table.move()
    [game] = downloaded(sara)["games"]
    assert [(each["chooser"], each["level"]) for each in game["choices"]] == [
        STAND_IN,
        PERSON,
        STAND_IN,
    ]
    assert all(each["played_at"] for each in game["choices"])
    sign_up(new_visitor())
    sign_in(sara)
    delete_everything(ali)
    assert downloaded(sara)["games"][0]["choices"] == game["choices"]
    delete_everything(sara)
    assert not StoredMove.objects.exists()


def migrate_again():
    StoredMove.objects.update(chooser=None, level=None, played_at=None)
    *_fields, sql, python = MIGRATION.Migration.operations
    with connection.cursor() as cursor:
        for statement in sql.sql:
            cursor.execute(statement)
    python.code(apps, SimpleNamespace(connection=connection))
    assert not StoredMove.objects.exclude(played_at=None).exists()


def test_the_upgrade_names_every_chooser_where_no_bot_could_stand_in(visitor):
    first = start_game(visitor, players=3, rules="home", level="beginner")
    play_out(visitor, first)
    play_out(visitor, play_again(visitor, first))
    visitor.post("/play/load/", {"text": write_record(first.replay(), 0)})
    Table.of(2).move(5)
    alone = Table.of(1, players=2)
    alone.move(2)
    alone.game.match.rounds.update(started=F("started") - timedelta(hours=1))
    as_played = {game: choosers(game) for game in StoredRound.objects.all()}
    migrate_again()
    assert {game: choosers(game) for game in as_played} == as_played
    assert len(as_played) == 5


def test_the_upgrade_leaves_unknown_what_a_stand_in_may_have_chosen(db):
    _sara, ali = table = Table.of(2, length="match")
    first = table.game
    table.move(2)
    table.stand_in_for("Sara")
    first.match.rounds.update(started=F("started") - timedelta(hours=1))
    migrate_again()
    assert choosers(first) == [UNKNOWN, UNKNOWN, STAND_IN]
    table.play_out()
    table.deal_the_next_round(ali)
    table.move(2)
    migrate_again()
    assert choosers(first) == [UNKNOWN] * 48
    assert choosers(table.game) == [UNKNOWN, STAND_IN] * 2
    assert table.page(ali).select(".hand .card")


@pytest.mark.parametrize(("way", "levelled"), [("first hand", 0), ("real cards", 23)])
def test_the_upgrade_gives_no_level_to_a_reply_that_may_be_scripted(visitor, way, levelled):
    play_out(visitor, game := start_game(visitor, level="beginner"))
    StoredMatch.objects.update(way=way)
    migrate_again()
    assert choosers(game)[1::2] == [("bot", "beginner")] * levelled + [("bot", None)] * (
        24 - levelled
    )
