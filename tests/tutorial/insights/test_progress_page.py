from functools import partial

import pytest

from game.bots import analysis, casual, solver
from game.coach import Theme
from game.review import assessing
from game.review.models import KeptResults
from game.table.models import Participation, StoredMatch
from game.table.seats import Seat
from tests.games import recast, start_game
from tests.lessons import mark_as_read
from tests.pages import HTMX, soup
from tests.puzzles import solve
from tests.questions import answer, sur_question
from tests.tutorial.insights.rounds import analysed_rounds, finished_round, lost_like
from tutorial.puzzles.models import OwnPosition


@pytest.fixture(autouse=True)
def narrow_search(monkeypatch):
    monkeypatch.setattr("game.coach.assessing.analyse", partial(analysis.analyse, width=10))


def progress(client):
    return soup(client.get("/en/progress/"))


def analyse(client):
    return soup(client.post("/en/progress/analyse/", headers=HTMX))


def waiting(page):
    form = page.select_one("[data-waiting]")
    return int(form["data-waiting"]) if form else 0


def worst_in_the_last_deal(view, rng):
    if not solver.sees_every_card(view):
        return casual.choose(view, rng)
    margins = solver.margins(view)
    return min(margins, key=margins.get)


def test_rounds_are_analysed_one_a_request_and_once(visitor):
    parts = [finished_round(visitor), finished_round(visitor)]
    assert (waiting(progress(visitor)), KeptResults.objects.count()) == (2, 0)
    assert waiting(analyse(visitor)) == 1
    assert KeptResults.objects.get().part == parts[1]
    filled = analyse(visitor)
    lost = [each.points_lost for each in assessing.kept_results(parts).values()]
    shown = float(filled.select_one("[data-strength]")["data-lost"])
    assert (waiting(filled), shown) == (0, pytest.approx(sum(lost) / 2, abs=0.01))
    assert analyse(visitor).select("[data-strength]") == progress(visitor).select("[data-strength]")


def test_without_a_script_a_tap_analyses_rounds_and_their_mistakes_become_puzzles(visitor):
    part = finished_round(visitor, worst_in_the_last_deal)
    assert visitor.post("/progress/analyse/").url == "/progress/"
    [results] = assessing.kept_results([part]).values()
    mistakes = [move for move in results.moves if move.label == "mistake"]
    early = [move for move in mistakes if move.theme != Theme.LAST_DEAL]
    assert len(early) < len(mistakes)
    kept = OwnPosition.objects.due(part.player.learner_id).values_list("answer", "kind")
    assert list(kept) == [([str(move.played)], move.theme) for move in mistakes[: len(early) + 1]]


def test_a_loaded_record_gives_no_puzzles(visitor):
    part = finished_round(visitor, worst_in_the_last_deal)
    recast(StoredMatch.objects.all(), way=StoredMatch.Way.FROM_A_RECORD)
    assessing.results_of(Seat(Participation.objects.get(pk=part.pk)))
    assert KeptResults.objects.exists()
    assert not OwnPosition.objects.exists()


def test_a_busy_worker_is_asked_again_a_little_later(visitor):
    finished_round(visitor)
    with assessing._assessing:
        form = analyse(visitor).select_one("[data-waiting='1']")
    assert "delay" in form["hx-trigger"]


def test_only_the_last_twenty_whole_rounds_of_ones_own_are_asked_for(visitor, stranger):
    finished_round(stranger)
    visitor.post(f"{start_game(visitor).get_absolute_url()}resign/")
    for way in (StoredMatch.Way.FIRST_HAND, StoredMatch.Way.ON_ONE_PHONE):
        recast(StoredMatch.objects.filter(rounds=finished_round(visitor).round), way=way)
    assert waiting(progress(visitor)) == 0
    for _ in range(21):
        finished_round(visitor)
    assert waiting(progress(visitor)) == 20


def test_help_and_more_players_do_not_count_for_the_strength(visitor):
    analysed_rounds(visitor, [1], tutor="on")
    analysed_rounds(visitor, [1], players=4)
    assert not progress(visitor).select("[data-strength]")
    assert progress(visitor).select_one("[data-next-step]")["href"] == "/en/today/"
    analysed_rounds(visitor, [7])
    assert progress(visitor).select_one("[data-strength]")["data-lost"] == "7.00"


def test_the_page_opens_with_the_largest_leak_and_one_thing_to_do_about_it(visitor):
    def advice():
        return progress(visitor).select_one("[data-next-step]")["href"]

    analysed_rounds(visitor, [50], Theme.CLUBS)
    analysed_rounds(visitor, [80], Theme.JACKS)
    leaks = progress(visitor).select("[data-leak]")
    assert [leak["data-leak"] for leak in leaks] == ["jacks", "clubs"]
    assert leaks[0].text.split()[-4:-1] == ["You", "40", "Casual"]
    assert advice() == "/en/lessons/using-jacks/"
    mark_as_read(visitor, "using-jacks")
    assert advice() == "/en/puzzles/themes/jacks/"
    part = Participation.objects.first()
    view = part.round.replay([]).view(0)
    OwnPosition.objects.keep(part.player.learner_id, view, view.legal_moves()[0], Theme.JACKS)
    assert advice() == "/en/puzzles/own/?theme=jacks"


def test_flawless_play_has_nothing_to_mend(visitor):
    analysed_rounds(visitor, [0] * 6, None)
    page = progress(visitor)
    assert page.select_one("[data-strength]")["data-strength"] == "expert"
    assert page.select_one("[data-next-step]")["href"] == "/en/puzzles/"


def test_only_skills_that_were_tried_are_listed(visitor):
    def listed():
        return [link["href"] for link in progress(visitor).select("main .rows a")]

    assert listed() == []
    answer(visitor, sur_question(), "5")
    assert listed() == ["/en/exercises/sur/"]


def test_a_provisional_puzzle_rating_keeps_its_question_mark(visitor):
    link = ".figures a[href='/en/puzzles/themes/']"
    assert not progress(visitor).select(link)
    rating = solve(visitor).select_one("[data-rating]")["data-rating"]
    assert progress(visitor).select_one(link).text.strip() == f"{rating}?"


def test_getting_better_is_said(visitor):
    analysed_rounds(visitor, [lost_like("beginner")] * 3 + [lost_like("expert")] * 3)
    assert "from 900 to 2100." in progress(visitor).select_one("[data-trend]").text


def test_the_lobby_suggests_an_even_opponent_after_three_rounds(visitor):
    def suggested():
        return [
            each["data-suggested"]
            for each in soup(visitor.get("/play/")).select("[data-suggested]")
        ]

    analysed_rounds(visitor, [lost_like("strong")] * 2)
    assert suggested() == []
    analysed_rounds(visitor, [lost_like("strong")])
    assert suggested() == ["strong"]
