from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.accounts import sign_in, sign_up
from tests.lessons import mark_as_read
from tests.pages import soup
from tests.puzzles import address, banked, best_move, keep_a_mistake, solve, worst_move
from tutorial.learners.models import Learner
from tutorial.puzzles import bank
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.questions.models import Source

OWN = "/puzzles/own/"


def own():
    return OwnPosition.objects.filter(source=Source.GAME)


@pytest.fixture
def clock(monkeypatch):
    now = [datetime(2027, 3, 1, 9, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return now


@pytest.fixture
def learner(visitor, clock):
    mark_as_read(visitor, "sur")
    keep_a_mistake(learner := Learner.objects.get().pk)
    return learner


def days_until_due(learner, clock):
    for days in range(30):
        if OwnPosition.objects.due(learner).exists():
            return days
        clock[0] += timedelta(1)
    return None


def test_a_mistake_returns_at_growing_intervals_until_it_is_mastered(visitor, learner, clock):
    waits = []
    for choose in (best_move, best_move, worst_move, *[best_move] * 4):
        solve(visitor, OWN, choose)
        keep_a_mistake(learner)
        waits.append(days_until_due(learner, clock))
    assert waits == [1, 4, 1, 1, 4, 14, None]
    assert not PuzzleAttempt.objects.rated(learner).exists()
    assert visitor.get(OWN).url == "/puzzles/themes/"


def test_an_answer_after_a_hint_does_not_count_towards_mastery(visitor, learner):
    visitor.post(f"{address(own().get())}?sitting=1", {"hint": "idea"})
    solve(visitor, OWN)
    assert own().values_list("sittings", "right_in_a_row").get() == (1, 0)


def test_it_cannot_be_hurried_and_is_a_plain_puzzle_to_others(visitor, stranger, learner):
    url = address(own().get())
    assert solve(stranger, f"{url}?sitting=1", worst_move).select_one(".verdict.wrong")
    for sitting in (1, 2):
        solve(visitor, f"{url}?sitting={sitting}")
    assert soup(visitor.get(f"{url}?sitting=1")).select_one(".verdict.right")
    assert own().values_list("sittings", "right_in_a_row").get() == (1, 1)


def test_own_positions_can_be_taken_by_theme(visitor, learner):
    assert visitor.get(f"{OWN}?theme=jacks").status_code == 200
    assert visitor.get(f"{OWN}?theme=clubs").status_code == 302


def test_an_old_verdict_names_no_day_that_has_passed(visitor, learner, clock):
    page = solve(visitor, f"/en{OWN}")
    assert "Comes back on 2 March" in page.text
    clock[0] += timedelta(4)
    assert "Comes back on 5 March" in visitor.get(page.select_one("#table")["data-here"]).text


def test_none_is_said_to_wait_only_when_none_does(visitor, learner):
    def told():
        return soup(visitor.get(f"/en{OWN}?theme=clubs", follow=True)).select_one(".message").text

    assert "but others are" in told()
    solve(visitor, OWN)
    assert "No position from your own games is waiting" in told()


def test_signing_in_rates_the_first_answers_of_both_as_one_history(visitor, stranger, clock):
    def answer(client, puzzle, choose):
        clock[0] += timedelta(minutes=1)
        solve(client, address(puzzle), choose)

    shared, second, third = bank.easiest_first(banked().theme)[-3:]
    history = [(visitor, shared, worst_move), (stranger, second, best_move)]
    history += [(visitor, third, best_move)]
    sign_up(stranger)
    account = Learner.objects.get().pk
    for step in (*history, (stranger, shared, best_move)):
        answer(*step)
    for each in Learner.objects.all():
        keep_a_mistake(each.pk)
    solve(visitor, OWN)
    sign_in(visitor)
    merged = list(
        PuzzleAttempt.objects.rated(account).values_list("question_id", "rating", "change")
    )
    assert own().values_list("learner", "sittings").get() == (account, 1)

    PuzzleAttempt.objects.of(account).delete()
    for _client, puzzle, choose in history:
        answer(stranger, puzzle, choose)
    assert merged == list(
        PuzzleAttempt.objects.rated(account).values_list("question_id", "rating", "change")
    )
