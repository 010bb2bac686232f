"""Strength, themes and own positions come only from moves that the learner chose."""

import pytest

from game.bots.analysis import Label
from game.coach import Theme
from game.coach.assessing import MoveResult
from game.review import assessing
from game.review.models import KeptResults
from game.review.results import RoundResults
from game.table.models import StoredMove
from tests.friends import Table
from tutorial.insights.own_mistakes import keep_mistakes
from tutorial.insights.own_play import OwnPlay
from tutorial.puzzles.models import OwnPosition


def analyse(table, name):
    """As if each of the seat's first three moves were a mistake that lost 2 points."""
    seat = table.seat(name)
    moves = [(turn, seat.state.board.history[turn].move) for turn in seat.own_turns[:3]]
    results = RoundResults(
        tuple(
            MoveResult(turn, False, move, move, 2, Label.MISTAKE, 0.5, 0.5, Theme.JACKS)
            for turn, move in moves
        ),
        (0,) * 6,
    )
    KeptResults.objects.create(part=seat.part, version=assessing.VERSION, data=results.as_data())
    keep_mistakes(seat, results)
    return OwnPlay.of(seat.learner), OwnPosition.objects.of(seat.learner).count()


@pytest.fixture
def table(db):
    return Table.of(2, length="match")


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_round_with_a_stand_in_measures_only_the_other_player(table, comes_back):
    sara, _ali = table
    table.move(2)
    table.stand_in_for("Sara")
    table.move()
    if comes_back:
        table.come_back(sara)
    table.play_out()
    play, positions = analyse(table, "Sara")
    assert (play.strength, play.leaks, positions) == (None, [], 1)
    assert list(map(play.lost_in, play.parts)) == [2]
    assert 'data-rounds-needed="5"' in sara.get("/progress/").text
    play, positions = analyse(table, "علی")
    assert (list(map(play.lost_in, play.measured)), positions) == ([6], 3)


def test_a_stand_in_leaves_the_earlier_rounds_the_persons_own(table):
    sara, ali = table
    table.play_out()
    assert analyse(table, "Sara")[1] == 3
    table.deal_the_next_round(ali)
    table.move()
    table.stand_in_for("Sara")
    table.play_out()
    play = OwnPlay.of(table.seat("Sara").learner)
    assert (list(map(play.lost_in, play.measured)), play.waiting) == ([6], [])
    assert 'data-rounds-needed="4"' in sara.get("/progress/").text


def test_a_round_whose_choosers_are_unknown_counts_for_nothing(table):
    table.play_out()
    StoredMove.objects.update(chooser=None, played_at=None)
    play, positions = analyse(table, "Sara")
    assert (play.parts, positions) == ([], 0)


def test_a_round_in_which_friends_took_a_move_back_measures_no_strength(table):
    sara, ali = table
    table.move(2)
    table.vote(sara, "take back")
    table.vote(ali, "take back", "agree")
    table.play_out()
    play, positions = analyse(table, "Sara")
    assert (play.strength, positions) == (None, 3)
