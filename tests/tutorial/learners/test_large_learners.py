"""Merging, deleting and downloading go in short turns, and lose nothing that comes between them."""

import json
from copy import deepcopy
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.serving import batches
from game.serving.errors import TryLater
from game.table.models import Participation, StoredMatch
from tests.accounts import delete_everything, delete_form, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table
from tests.games import start_game
from tests.pages import downloaded
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.learners import personal_data
from tutorial.learners.models import Learner
from tutorial.puzzles.glicko import Rating
from tutorial.puzzles.models import PuzzleAttempt


class Crash(Exception):
    pass


@pytest.fixture
def between_turns(monkeypatch):
    """Every step takes a turn. What is put in the list is called at the pauses, one at each."""
    to_call = []

    def pause(_seconds):
        assert all(block._from_testcase for block in connection.atomic_blocks)
        if to_call:
            to_call.pop(0)()

    for name, value in {"BATCH": 3, "TURN": 0, "sleep": pause}.items():
        monkeypatch.setattr(batches, name, value)
    return to_call


class Histories:
    def __init__(self, seed=0):
        self.guest = Learner.objects.create(guest_key="g").pk
        self.account = Learner.objects.create(name_key="ali").pk
        self.rng, self.seconds, self.start = Random(seed), count(), timezone.now()
        self.first_goes, self.points = {}, {}

    def answer(self, learner, number):
        """The puzzle and the exercise of this number, unless the learner has met them."""
        when, right = self.start + timedelta(seconds=next(self.seconds)), self.rng.random() < 0.6
        facts = {"answered_at": when, "right": right}
        if not PuzzleAttempt.objects.at(learner, f"{number} 0").exists():
            attempt = PuzzleAttempt.new(learner, number, puzzle_rating=1000 + 10 * number, **facts)
            attempt.rate(PuzzleAttempt.objects.rating_of(learner))
            attempt.save()
            self.first_goes.setdefault(number, attempt)
        if not ExerciseAttempt.objects.at(learner, number).exists():
            ExerciseAttempt.objects.create(
                learner_id=learner, question_id=number, kind="sur", points=10 * right, **facts
            )
            self.points[number] = max(self.points.get(number, 0), 10 * right)

    def fill(self):
        for _ in range(30):
            self.answer(self.rng.choice([self.guest, self.account]), self.rng.randrange(25))

    def assert_merged(self):
        """As if one learner had had the first go at each puzzle and the best at each exercise."""
        expected, rating = [], Rating()
        for attempt in self.first_goes.values():
            rating = attempt.rate(rating)
            expected.append((attempt.code, attempt.rating, attempt.change))
        stored = PuzzleAttempt.objects.rated(self.account)
        assert [(each.code, each.rating, each.change) for each in stored] == expected
        assert ExerciseAttempt.objects.of(self.account).count() == len(self.points)
        assert Standing.objects.get().score == sum(self.points.values())
        assert Learner.objects.get().pk == self.account


@pytest.mark.parametrize("seed", range(4))
def test_a_merge_in_turns_takes_in_what_either_does_meanwhile(db, between_turns, seed):
    both = Histories(seed)
    both.fill()
    for number in range(30, 70):
        learner = both.rng.choice([both.guest, both.account])
        between_turns.append(lambda learner=learner, number=number: both.answer(learner, number))
    personal_data.merge_guest(both.guest, both.account)
    assert len(between_turns) < 25
    both.assert_merged()


@pytest.mark.parametrize("turns", range(0, 24, 3))
def test_a_merge_that_is_cut_short_is_finished_by_the_next_sign_in(db, between_turns, turns):
    def crash():
        raise Crash

    both = Histories()
    both.fill()
    between_turns += [*[lambda: None] * turns, crash]
    try:
        personal_data.merge_guest(both.guest, both.account)
    except Crash:
        personal_data.merge_guest(both.guest, both.account)
    both.assert_merged()


def test_a_small_merge_is_one_transaction(db, between_turns, monkeypatch):
    monkeypatch.setattr(batches, "TURN", 3600)
    between_turns.append(lambda: pytest.fail("it paused"))
    both = Histories()
    both.fill()
    personal_data.merge_guest(both.guest, both.account)
    both.assert_merged()


def test_a_new_guests_sign_in_rewrites_none_of_the_accounts_earlier_ratings(db):
    both = Histories()
    for number in range(10):
        both.answer(both.account, number)
    both.answer(both.guest, 10)
    PuzzleAttempt.objects.filter(question_id="0 0").update(change=999)
    personal_data.merge_guest(both.guest, both.account)
    assert PuzzleAttempt.objects.get(question_id="0 0").change == 999


def test_a_second_long_write_is_told_to_come_back_and_loses_nothing(
    visitor, stranger, between_turns
):
    sign_up(stranger)
    start_game(stranger)
    for _ in range(2):
        start_game(visitor)
    other, replies = new_visitor(), []
    start_game(other)
    between_turns.append(lambda: replies.append(sign_in(visitor)))
    delete_everything(other)
    assert [each.status_code for each in replies] == [503]
    assert sign_in(visitor).status_code == 302
    assert (len(downloaded(visitor)["games"]), Learner.objects.count()) == (3, 1)


def test_a_guest_who_signs_up_between_turns_is_not_deleted(db, between_turns):
    both = Histories()
    both.fill()
    guest = Learner.objects.filter(pk=both.guest)
    between_turns.append(lambda: guest.update(guest_key=None, name_key="sara", name="Sara"))
    personal_data.merge_guest(both.guest, both.account)
    assert ExerciseAttempt.objects.filter(learner=both.guest).exists()


def test_deleting_in_turns_takes_what_came_meanwhile_and_spares_a_friend(db, between_turns):
    table = Table.of(2)
    sara, ali = table
    for _ in range(3):
        start_game(sara)
    between_turns.append(lambda: start_game(sara))
    delete_everything(sara)
    assert between_turns == []
    assert (Learner.objects.count(), StoredMatch.objects.get()) == (1, table.game.match)
    assert len(downloaded(ali)["games"]) == 1


def test_a_download_reads_its_rows_only_as_they_are_sent(db, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 10)
    learner = Learner.objects.create().pk
    ExerciseAttempt.objects.bulk_create(
        ExerciseAttempt(learner_id=learner, question_id=number, question_data=number, kind="sur")
        for number in range(95)
    )
    pieces = personal_data.export(learner)
    with CaptureQueriesContext(connection) as queries:
        sent = [(piece, len(queries)) for piece in pieces]
    reads = [read for piece, read in sent if "question_data" in piece]
    most = max(map(reads.count, reads))
    exported = json.loads("".join(piece for piece, _ in sent))["attempts"]
    assert ([each["question_data"] for each in exported], most) == (list(range(95)), 10)


def test_a_download_whose_learner_is_merged_meanwhile_never_ends_as_if_whole(visitor):
    start_game(visitor)
    guest = Participation.objects.get().player.learner_id
    pieces = personal_data.export(guest)
    next(pieces)
    personal_data.merge_guest(guest, Learner.objects.create(name_key="ali").pk)
    with pytest.raises(TryLater):
        list(pieces)


MOVING = "is moving to your account"


def told_on(client):
    pages = ("/en/", "/en/progress/", "/en/play/games/", "/en/account/sign-in/")
    return {MOVING in client.get(page).text for page in pages}


def test_a_reload_during_a_sign_in_says_where_the_progress_is(visitor, stranger, between_turns):
    sign_up(new_visitor())
    for guest in (visitor, stranger):
        start_game(guest)
    reloaded, meanwhile = new_visitor(), []
    reloaded.cookies = deepcopy(visitor.cookies)
    assert told_on(reloaded) == {False}
    between_turns.append(lambda: meanwhile.append(told_on(reloaded)))
    sign_in(visitor)
    assert (meanwhile, told_on(reloaded)) == ([{True}], {True})
    assert told_on(visitor) == told_on(stranger) == {False}
    sign_in(reloaded)
    assert (told_on(reloaded), len(downloaded(reloaded)["games"])) == ({False}, 1)


@pytest.mark.parametrize("leaving", ["/account/sign-out/", "/account/delete/"])
def test_a_sign_in_that_went_through_is_not_spoken_of_after_leaving(visitor, leaving):
    sign_up(new_visitor())
    start_game(visitor)
    sign_in(visitor)
    assert visitor.post(leaving, delete_form(visitor)).url == "/"
    assert told_on(visitor) == {False}
