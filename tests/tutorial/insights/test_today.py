from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone

from game.coach import Theme
from game.table.models import Participation
from tests.accounts import sign_in, sign_up
from tests.games import start_game
from tests.lessons import mark_as_read, pass_the_quiz
from tests.pages import HTMX, soup
from tests.puzzles import keep_a_mistake, solve, worst_move
from tests.questions import answer, position_on, question, right_answer, sur_question
from tests.tutorial.insights.rounds import (
    analysed_rounds,
    finish,
    finished_round,
    lost_like,
    note_losses,
)
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.today.outcome import findings
from tutorial.insights.today.plan import PUZZLES_THAT_SHOW_THE_RULES, SECONDS, Profile, seconds_for
from tutorial.insights.today.practice import Practice
from tutorial.insights.today.steps import Activity
from tutorial.learners.models import Learner
from tutorial.lessons.course import LAST_OF_THE_RULES, lessons
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.questions.position import position_of


def plan(client):
    steps = Profile.of(client.get("/offline/").wsgi_request).plan()
    assert 0.85 * SECONDS <= sum(map(seconds_for, steps)) <= 1.3 * SECONDS
    return [(each.activity, each.topic) if each.topic else each.activity for each in steps]


def go_on(client):
    return client.get("/en/today/next/").url


def outcome(client):
    assert go_on(client) == "/en/today/done/"
    rows = soup(client.get("/en/today/done/")).select(".findings li")
    return [(" ".join(row.text.split()), row.has_attr("class")) for row in rows]


def miss_a_question(client, minutes_ago=60):
    answer(client, sur_question(), "15")
    ExerciseAttempt.objects.update(due_at=timezone.now() - timedelta(minutes=minutes_ago))


def keep_own_positions(count):
    part = Participation.objects.first()
    moves = [each.move for each in part.round.moves.all()]
    for turn in range(0, 2 * count, 2):
        view = part.round.replay(moves[:turn]).view(0)
        OwnPosition.objects.keep(part.player.learner_id, view, view.legal_moves()[0], Theme.JACKS)


def answer_a_puzzle(number, **facts):
    learner, now = Learner.objects.get(), timezone.now()
    PuzzleAttempt.new(learner.pk, number, answered_at=now, **facts).save()


def answer_rightly(client, address):
    here = soup(client.get(address)).select_one("#question form")["action"]
    asked = Exercise.from_signed(unquote(here).split("/")[-2])
    return soup(answer(client, asked, right_answer(asked)))


def test_a_newcomer_gets_the_first_lesson_and_a_reader_the_next(visitor):
    assert plan(visitor) == [(Activity.LESSON, "the-game"), Activity.EXERCISES]
    visitor.get("/lessons/scoring/steps/")
    finished_round(visitor)
    assert plan(visitor)[0] == (Activity.LESSON, "scoring")


@pytest.mark.parametrize(
    ("minutes_ago", "first"), [(1, Activity.EXERCISES), (60, Activity.MISSED_QUESTIONS)]
)
def test_a_missed_question_is_due_once_it_has_rested(visitor, minutes_ago, first):
    miss_a_question(visitor, minutes_ago)
    assert plan(visitor)[0] == first


def test_who_has_learnt_the_rules_plays_a_round(visitor):
    for slug in list(lessons())[:LAST_OF_THE_RULES]:
        mark_as_read(visitor, slug)
    assert plan(visitor) == [Activity.ROUND, Activity.PUZZLES]


def test_a_missed_puzzle_does_not_make_a_newcomer_a_player(visitor):
    solve(visitor, choose=worst_move)
    assert plan(visitor)[0] == (Activity.LESSON, "the-game")
    answer_a_puzzle(1, right=True)
    assert plan(visitor)[0] == Activity.ROUND


def test_a_lesson_on_good_play_does_not_send_a_player_back_to_the_rules(visitor):
    finished_round(visitor)
    visitor.get("/lessons/using-jacks/")
    mark_as_read(visitor, "using-jacks")
    assert plan(visitor) == [Activity.PUZZLES]


def test_many_solved_puzzles_outweigh_one_lesson_on_the_rules(visitor):
    mark_as_read(visitor, "sur")
    for number in range(PUZZLES_THAT_SHOW_THE_RULES):
        assert plan(visitor)[0][0] == Activity.LESSON
        answer_a_puzzle(number, right=True)
    assert plan(visitor)[0] == Activity.ROUND


def test_a_player_gets_the_weakest_themes_lesson_then_its_puzzles_then_a_round(visitor):
    analysed_rounds(visitor, [lost_like("casual")] * 3, Theme.JACKS)
    assert plan(visitor)[0] == (Activity.LESSON, "using-jacks")
    mark_as_read(visitor, "using-jacks")
    assert plan(visitor) == [(Activity.PUZZLES, "jacks")]
    answer_a_puzzle(1)
    assert plan(visitor)[0] == (Activity.ROUND, "casual")


def test_what_is_due_comes_first_and_leaves_room_for_something_new(visitor):
    finished_round(visitor)
    keep_own_positions(20)
    miss_a_question(visitor)
    assert plan(visitor) == [Activity.MISSED_QUESTIONS, Activity.OWN_POSITIONS, Activity.PUZZLES]


def test_a_lesson_leads_on_to_exercises_and_they_to_what_improved(visitor):
    assert visitor.get("/en/today/").url == go_on(visitor) == "/en/lessons/the-game/steps/"
    assert not Learner.objects.exists()
    for _ in range(2):
        assert not answer_rightly(visitor, "/exercises/sur/").select("[data-today]")
    assert pass_the_quiz(visitor, "the-game").select_one("[data-today]")["href"] == "/today/next/"
    for done in range(2, 6):
        assert go_on(visitor) == "/en/exercises/practise/"
        page = answer_rightly(visitor, "/exercises/sur/")
        assert page.select_one("[data-today]")["data-today"] == f"{done}/5"
    asked = 6
    lesson = soup(visitor.get("/en/lessons/the-game/")).h1.text
    skill = soup(visitor.get("/en/exercises/sur/")).h1.text
    assert outcome(visitor) == outcome(visitor)
    assert outcome(visitor) == [
        (f"You passed the lesson “{lesson}”.", True),
        (f"In “{skill}” you have reached the level “Familiar”.", True),
        (f"Exercises: {asked} right out of {asked}.", True),
    ]
    assert not answer_rightly(visitor, "/exercises/sur/").select("[data-today]")
    assert outcome(visitor)[-1][0].endswith(f"out of {asked}.")


def test_a_question_missed_again_is_not_asked_twice_in_one_go(visitor):
    miss_a_question(visitor)
    again = Exercise.from_signed(unquote(visitor.get("/today/").url).split("/")[-2])
    answer(visitor, again, "15")
    assert go_on(visitor) == "/en/exercises/practise/"
    for _ in range(11):
        answer(visitor, sur_question(), "5")
    assert outcome(visitor)[-1] == (
        "1 question will come back, until you get it right without a hint.",
        False,
    )


def test_a_last_deal_that_an_earlier_release_kept_from_a_game_is_still_asked(visitor):
    answer(visitor, sur_question(), "5")
    kept = question("best-move", flow=Flow.MISTAKES)
    ExerciseAttempt.objects.create(
        learner=Learner.objects.get(),
        question_id=kept.id,
        question_data=kept.as_data(),
        kind="best-move",
        source="real cards",
        due_at=timezone.now() - timedelta(days=3),
    )
    for address in ("/today/", "/exercises/mistakes/next/"):
        assert position_on(soup(visitor.get(address, follow=True))) == position_of(kept.task)


def test_own_positions_and_puzzles_lead_on_from_their_own_pages(visitor):
    analysed_rounds(visitor, [0], None)
    keep_a_mistake(Learner.objects.get().pk)
    for done, address in enumerate(["/puzzles/own/", "/puzzles/"], 1):
        assert visitor.get("/today/").url == address
        assert solve(visitor, address).select_one("[data-today]")["data-today"] == f"{done}/7"


def test_the_end_tells_of_puzzles_and_mended_mistakes_and_praises_no_fall(visitor):
    analysed_rounds(visitor, [0], None)
    keep_own_positions(1)
    miss_a_question(visitor)
    answer_rightly(visitor, visitor.get("/today/").url)
    assert go_on(visitor) == "/en/puzzles/own/"
    answer_a_puzzle(0, sitting=1, right=True)
    for number in range(1, 6):
        assert go_on(visitor) == "/en/puzzles/"
        answer_a_puzzle(number, right=number == 1, rating=1500 - 10 * number, change=-10)
    assert outcome(visitor) == [
        ("Exercises: 1 right out of 1.", True),
        ("You put right 1 question that you had missed before.", True),
        ("Mistakes from your games: 1 right out of 1 this time.", True),
        ("Puzzles: 1 right out of 5.", False),
    ]


def test_a_round_is_resumed_and_then_compared_with_the_usual(visitor):
    analysed_rounds(visitor, [lost_like("strong")] * 3, None)
    answer_a_puzzle(0)
    lobby = soup(visitor.get(visitor.get("/today/").url))
    assert lobby.select_one("[name=level][checked]")["value"] == "strong"
    game = start_game(visitor)
    assert visitor.get("/today/").url == game.get_absolute_url()
    part = finish(game)
    assert soup(visitor.get(game.get_absolute_url())).select("[data-today]")
    go_on(visitor)
    answer_a_puzzle(1, right=True, rating=1540, change=40)
    assert outcome(visitor)[1] == ("Your puzzle rating rose from 1500 to 1540.", True)
    assert soup(visitor.get("/today/done/")).select("[data-waiting] [name=today]")
    note_losses(part, 0.5)
    filled = soup(visitor.post("/en/progress/analyse/", {"today": 1}, headers=HTMX))
    assert "in this round: 0.5. It is usually" in filled.select(".gain")[-1].text


def test_a_lesson_can_be_turned_down_for_the_day(visitor):
    visitor.get("/lessons/scoring/steps/")
    visitor.get("/today/")
    other = soup(visitor.get("/exercises/")).select_one(".today .minor a")["href"]
    assert visitor.get(other).url == visitor.get("/today/").url == "/exercises/practise/"
    assert not soup(visitor.get("/exercises/")).select(".today .minor")


def test_a_practice_lets_go_after_an_hour_and_is_forgotten_the_next_day(visitor, monkeypatch):
    noon = timezone.localtime().replace(hour=12)

    def wait(**time):
        monkeypatch.setattr(timezone, "now", lambda: noon + timedelta(**time))

    wait(hours=0)
    visitor.get("/today/?without=lesson")
    wait(hours=2)
    assert not answer_rightly(visitor, "/exercises/sur/").select("[data-today]")
    assert answer_rightly(visitor, go_on(visitor)).select("[data-today^='2/']")
    wait(days=1)
    assert go_on(visitor) == "/en/"


@pytest.mark.parametrize("enter", [sign_up, sign_in])
@pytest.mark.parametrize("answered", [0, 2])
def test_todays_practice_goes_on_in_an_account(visitor, stranger, enter, answered):
    if enter is sign_in:
        sign_up(stranger)
    visitor.get("/today/?without=lesson")
    for _question in range(answered):
        answer_rightly(visitor, go_on(visitor))
        go_on(visitor)
    enter(visitor)
    assert answer_rightly(visitor, go_on(visitor)).select(f"[data-today^='{answered + 1}/']")


def test_what_an_account_knew_before_is_no_gain_of_todays(visitor, stranger):
    sign_up(stranger)
    answer(stranger, sur_question(), "5")
    Standing.objects.update(skills={"winner": {"steps": 14, "answered": 14}})
    visitor.get("/today/?without=lesson")
    sign_in(visitor)
    practice = Practice.of(visitor.get("/offline/").wsgi_request)
    found = findings(practice, practice.learner, OwnPlay.of(practice.learner))
    assert (practice.learner, found) == (Learner.objects.get().pk, [])


def test_a_visit_without_cookies_replaces_no_plan(visitor):
    visitor.get("/today/?without=lesson")
    answer_rightly(visitor, go_on(visitor))
    go_on(visitor)
    visitor.cookies.update(Client().get("/today/").cookies)
    assert answer_rightly(visitor, go_on(visitor)).select("[data-today='2/12']")


def test_one_accounts_practice_is_not_carried_into_another(visitor, stranger):
    sign_up(stranger)
    sign_up(visitor, name="Sara")
    visitor.get("/today/")
    sign_in(visitor)
    assert go_on(visitor) == "/en/"


@pytest.mark.parametrize("cookie", ["", "nonsense", "a:b:c", "é"])
def test_a_damaged_cookie_or_query_begins_afresh(visitor, cookie):
    visitor.cookies["today"] = cookie
    assert visitor.get("/today/done/").url == "/"
    assert visitor.get("/today/?without=all").url == "/lessons/the-game/steps/"
