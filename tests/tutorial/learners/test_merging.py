"""A merge never lowers or invents anything."""

from itertools import zip_longest

import pytest
from django.utils import timezone

from game.referee.models import ScoreSheet
from tests.accounts import score_of, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table
from tests.lessons import mark_as_read
from tests.pages import soup
from tests.questions import answer, sur_question
from tutorial.exercises.models import ExerciseAttempt, Run, Standing
from tutorial.learners.models import Learner
from tutorial.learners.personal_data import merge_guest
from tutorial.lessons.models import Completion

TYPED = {"+": "5", "-": "0"}


def records(standing):
    return standing.best_streak, standing.streak, standing.skill("sur").steps


@pytest.mark.parametrize(
    ("ours", "theirs"), [("++++++++", "   -"), ("++", "+++"), ("+++-", "+-++"), ("", "++")]
)
def test_records_are_the_better_of_the_two_however_answers_alternated(
    visitor, stranger, ours, theirs
):
    sign_up(visitor)
    for marks in zip_longest(ours, theirs):
        for client, mark in zip((visitor, stranger), marks, strict=True):
            if mark in TYPED:
                answer(client, sur_question(), TYPED[mark])
    before = [(0, 0, 0), *map(records, Standing.objects.all())]
    best = tuple(map(max, *before))
    sign_in(stranger)
    assert records(Standing.objects.get()) == best
    assert score_of(visitor) == 10 * (ours + theirs).count("+")

    third = new_visitor()
    answer(third, sur_question(), "0")
    sign_in(third)
    assert records(Standing.objects.get()) == best
    assert Standing.objects.get().answered == ExerciseAttempt.objects.count()


def test_what_both_did_counts_once_at_its_best(visitor, stranger):
    shared, missed_by_guest, missed_by_account = sur_question(), sur_question(), sur_question()
    answer(stranger, missed_by_guest, "0")
    answer(visitor, missed_by_account, "0")
    for client in (visitor, stranger):
        for asked in (shared, missed_by_guest, missed_by_account):
            answer(client, asked, "5")
        mark_as_read(client, "sur")
    mark_as_read(stranger, "faq")
    sign_up(visitor)
    for _ in range(2):
        assert sign_in(stranger, name="علي", password="يك رمز خوب 12").status_code == 302
    assert score_of(stranger) == score_of(visitor) == 30
    assert [model.objects.count() for model in (Learner, ExerciseAttempt, Completion)] == [1, 3, 2]


@pytest.mark.parametrize(("mode", "bests"), [("test", {}), ("streak", {"streak": 7})])
@pytest.mark.parametrize("answered", [(3, 7), (7, 3)])
def test_only_the_furthest_run_stays_open_and_no_answer_is_lost(db, mode, bests, answered):
    guest, account = Learner.objects.create(guest_key="g"), Learner.objects.create(name_key="ali")
    for learner, count in zip((guest, account), answered, strict=True):
        run = Run.objects.create(learner=learner, mode=mode, answered=count, right=count)
        learner.attempts.create(question_id=run.question_id(0))
    merge_guest(guest.pk, account.pk)
    assert Run.objects.get(is_over=False).answered == 7
    assert Run.objects.bests(account.pk) == bests
    assert account.attempts.count() == 2


def test_a_round_in_which_guest_and_account_both_sat_counts_once(db):
    host, friend = table = Table.of(2)
    table.play_out()
    sign_up(host)
    sign_in(friend)
    assert len(soup(host.get("/play/games/")).select(".rows > li")) == 1


def test_two_score_sheets_that_were_begun_at_one_moment_both_stay(db):
    guest, account = Learner.objects.create(guest_key="g"), Learner.objects.create(name_key="ali")
    alike = {"rules": {}, "players": ["A", "B"], "started": timezone.now()}
    for owner in (guest, guest, account):
        ScoreSheet.objects.create(owner=owner, **alike)
    merge_guest(guest.pk, account.pk)
    assert account.score_sheets.count() == 3
