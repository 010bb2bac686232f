from functools import partial

import pytest

from game.bots import analysis, casual, solver
from game.coach import Theme
from game.review import assessing
from game.review.models import KeptResults
from game.table.models import Participation, StoredMatch
from game.table.seats import Seat
from game.wording.coaching import theme_name
from tests.games import recast, start_game
from tests.lessons import mark_as_read
from tests.pages import HTMX, soup, words
from tests.puzzles import solve
from tests.questions import answer, sur_question
from tests.tutorial.insights.rounds import analysed_rounds, finished_round, lost_like
from tutorial.insights.strength import FEWEST_TO_TELL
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


def rounds_needed(page):
    line = page.select_one("[data-rounds-needed]")
    return int(line["data-rounds-needed"]) if line else 0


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
    assert (waiting(filled), rounds_needed(filled)) == (0, FEWEST_TO_TELL - 2)
    assert analyse(visitor).select("#own-play") == progress(visitor).select("#own-play")
    assert KeptResults.objects.count() == 2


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
    assert rounds_needed(progress(visitor)) == FEWEST_TO_TELL
    analysed_rounds(visitor, [7])
    assert rounds_needed(progress(visitor)) == FEWEST_TO_TELL - 1


def test_the_strength_waits_for_enough_rounds_and_is_then_told_without_a_number(visitor):
    analysed_rounds(visitor, [lost_like("casual")] * (FEWEST_TO_TELL - 1))
    page = progress(visitor)
    assert not page.select("[data-strength], [data-next-step]")
    assert "Play 1 more round to" in words(page.select_one("#own-play"))
    analysed_rounds(visitor, [lost_like("casual")])
    told = progress(visitor).select_one("#own-play")
    assert told.select_one("[data-strength]")["data-strength"] == "casual"
    assert f"most like {words(told.select_one('.nearest'))}." in words(told)
    assert not any(letter.isdigit() for letter in words(told))


def test_the_largest_leak_is_named_with_one_thing_to_do_about_it(visitor):
    def advice():
        (link,) = progress(visitor).select("#own-play a")
        return link["href"]

    analysed_rounds(visitor, [50] * 2, Theme.CLUBS)
    analysed_rounds(visitor, [80] * 3, Theme.JACKS)
    assert progress(visitor).select_one("#own-play").text.count(theme_name(Theme.JACKS)) == 1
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
    assert not page.select("[data-next-step], [data-trend]")


def test_the_score_and_the_puzzle_rating_are_on_their_own_pages(visitor):
    answer(visitor, sur_question(), "5")
    rating = solve(visitor).select_one("[data-rating]")["data-rating"]
    assert soup(visitor.get("/exercises/drills/")).select_one("[data-score]")["data-score"] == "10"
    assert words(soup(visitor.get("/en/puzzles/themes/")).select_one(".rating b")) == f"{rating}?"
    for page in (progress(visitor), soup(visitor.get("/en/exercises/"))):
        assert not page.select("[data-score]")
        assert rating not in page.main.text


def test_the_account_and_its_data_are_one_tap_away(visitor):
    account = progress(visitor).select_one("main a[href$='/account/']")["href"]
    links = {link["href"].partition("?")[0] for link in soup(visitor.get(account)).select("main a")}
    assert {"/en/account/sign-in/", "/en/account/sign-up/", "/en/account/data/"} <= links


@pytest.mark.parametrize(
    ("levels", "trend"), [(("beginner", "expert"), "better"), (("expert", "beginner"), "worse")]
)
def test_a_clear_change_is_said(visitor, levels, trend):
    analysed_rounds(visitor, [lost_like(level) for level in levels for _round in range(3)])
    assert progress(visitor).select_one("[data-trend]")["data-trend"] == trend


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
