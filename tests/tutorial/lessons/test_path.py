"""The path: its steps, where it leads on to, its card, and the reader's own rules along it."""

import re

import pytest
from django.utils import translation

from game.rules.ruleset import HOME
from game.table.models import StoredRound
from game.wording.rulesets import rules_in_force
from tests.guided import play_the_first_hand
from tests.lessons import mark_as_read, pass_the_quiz
from tests.pages import HTMX, soup
from tutorial.lessons.blocks import Block
from tutorial.lessons.course import TO_A_REAL_TABLE, lessons, path
from tutorial.lessons.fields import LessonError
from tutorial.lessons.lesson import parse_lesson
from tutorial.lessons.models import Quiz

pytestmark = pytest.mark.usefixtures("english")
MOST_WORDS_IN_A_STEP = 32


def lesson_of(body):
    return parse_lesson(1, "draft", f"---\ntitle: t\nsummary: s\nminutes: 2\n---\n{body}\n")


def leads_to(client):
    return soup(client.get("/lessons/")).select_one(".path [aria-current]")["href"]


def test_steps_and_the_whole_page_come_from_one_text():
    lesson = lesson_of("Zero\n\n---\n\n## Head\n\nOne\n\n***\n\nMore\n\n---\n\nTwo")

    def words(parts):
        return re.sub("<.*?>", "", "".join(parts)).split()

    assert words(lesson.parts) == ["Zero", "Head", "One", "More", "Two"]
    assert [words(step) for step in lesson.steps] == [["One"], ["Two"]]


def test_a_switch_that_does_not_exist_is_refused():
    with pytest.raises(LessonError, match="jack_soor"):
        lesson_of("```differs\nswitches: jack_soor\n```")


@pytest.mark.parametrize("language", ["fa", "en"])
def test_every_step_is_one_idea_with_cards_and_leads_to_the_next(visitor, language):
    with translation.override(language):
        for lesson in path():
            assert lesson.emblem
            assert lesson.minutes <= 4
            for number, parts in enumerate(lesson.steps, 1):
                page = soup(visitor.get(lesson.step_url(number)))
                said = " ".join(each.get_text() for each in page.select(".step > p:not(.actions)"))
                assert len(said.split()) <= MOST_WORDS_IN_A_STEP, said
                assert sum(isinstance(each, Block) and each.tries > 0 for each in parts) <= 1
                assert page.select(".card, .contender, .holdings"), (lesson.slug, number)
                assert page.select(".onward, .step form"), (lesson.slug, number)
                assert page.progress["value"] == str(number)


def test_the_first_step_states_the_rule_of_eleven_and_has_a_card_to_tap(visitor):
    page = soup(visitor.get("/en/lessons/the-game/steps/"))
    assert "add up to 11" in page.select_one(".step > p").text
    assert page.select(".felt input")
    assert not page.select(".onward")
    tried = visitor.get("/en/lessons/the-game/steps/", {"try": 1, "answer": "6H"}, headers=HTMX)
    assert soup(tried).select_one(".onward")["href"] == "/en/lessons/the-game/steps/2/"
    assert len(soup(visitor.get("/en/lessons/the-game/")).select("article strong")) <= 7


@pytest.mark.parametrize(
    ("address", "leads_to"),
    [
        ("/lessons/faq/steps/", "/lessons/faq/"),
        ("/lessons/sur/steps/99/", "/lessons/sur/steps/"),
        ("/lessons/sur/steps/0/", "/lessons/sur/steps/"),
        ("/lessons/tonight/", "/lessons/at-a-glance/?rules=home"),
        ("/lessons/ready/", "/lessons/"),
    ],
)
def test_an_address_with_nothing_of_its_own_leads_on(visitor, address, leads_to):
    assert visitor.get(address).url == leads_to


def test_a_step_answers_only_its_own_question(visitor):
    assert visitor.get("/lessons/the-game/steps/2/", {"try": 1, "answer": "6H"}).status_code == 404


def test_a_step_asks_nothing_of_the_database(visitor, django_assert_num_queries):
    mark_as_read(visitor, "sur")
    with django_assert_num_queries(0):
        assert "csrf" not in visitor.get("/lessons/sur/steps/2/").text


def test_the_first_hand_and_five_lessons_lead_to_the_card(visitor):
    assert leads_to(visitor) == "/play/first/"
    play_the_first_hand(visitor)
    for done, slug in enumerate(TO_A_REAL_TABLE, 1):
        assert len(soup(visitor.get("/lessons/")).select(".path .done")) == done
        assert leads_to(visitor) == f"/lessons/{slug}/steps/"
        assert visitor.get("/lessons/ready/").status_code == 302
        result = pass_the_quiz(visitor, slug)
    assert result.select_one("main .button")["href"] == "/lessons/ready/"
    assert soup(visitor.get("/lessons/ready/")).select(".ready-card")
    assert leads_to(visitor) == "/lessons/a-full-round/steps/"


def test_whoever_skipped_the_first_hand_is_sent_to_it_last(visitor):
    for slug in TO_A_REAL_TABLE:
        result = pass_the_quiz(visitor, slug)
    assert result.select_one("main .button")["href"] == "/play/first/"
    assert leads_to(visitor) == "/play/first/"
    assert visitor.get("/lessons/ready/").status_code == 302


def test_a_step_moves_the_readers_place_and_looking_something_up_does_not(visitor):
    visitor.get("/lessons/scoring/steps/")
    visitor.get("/lessons/sur/")
    visitor.get("/lessons/faq/quiz/")
    assert leads_to(visitor) == "/lessons/scoring/steps/"
    pass_the_quiz(visitor, "scoring")
    assert leads_to(visitor) == "/lessons/the-game/steps/"


def test_the_path_leads_back_to_the_step_that_was_left(visitor):
    visitor.get("/lessons/sur/steps/4/")
    assert leads_to(visitor) == "/lessons/sur/steps/4/"
    assert soup(visitor.get("/")).select_one(".hero .bright")["href"] == "/lessons/sur/steps/4/"
    for released, step in [("sur", ""), ("sur.x", ""), ("sur.2", "2/")]:
        visitor.cookies["reading"] = released
        assert leads_to(visitor) == f"/lessons/sur/steps/{step}"


def test_a_written_questions_hint_is_the_lessons_own_sentence(visitor):
    url = "/en/lessons/the-game/quiz/?question=2"
    form = {each["name"]: each["value"] for each in soup(visitor.get(url)).select("[type=hidden]")}
    right = Quiz(lesson="the-game", seed=form["seed"]).task(1).solution()
    missed = soup(visitor.post(url, form | {"answer": int(not right)}, headers=HTMX))
    assert "Four cards go on the table" in missed.select_one(".second-try").text
    assert not missed.select("a")


def test_an_invitation_leads_to_the_sheet_for_its_own_rules(visitor, stranger):
    answer_with(visitor, "home")
    room = visitor.post("/play/friend/", follow=True)
    invitation = soup(stranger.get(soup(room).select_one("[data-invite]")["href"]))
    sheet = soup(stranger.get(invitation.select_one("[href*=at-a-glance]")["href"]))
    assert sheet.select_one(".host")["data-rules"] == "home"


def test_passes_from_before_the_path_stay(visitor):
    for slug in ("sur", "faq", "scoring"):
        mark_as_read(visitor, slug)
    learner = visitor.get("/").wsgi_request.find_learner()
    Quiz.objects.create(learner_id=learner, lesson="sur", passed_at="2026-01-01T00:00Z")
    page = soup(visitor.get("/lessons/"))
    assert [each["data-stars"] for each in page.select(".path .stars")] == ["3"]
    assert len(page.select(".path .done")) == 2
    assert page.select(".guide [href='/lessons/faq/'] .ticked")


@pytest.fixture
def ready(visitor):
    play_the_first_hand(visitor)
    for slug in TO_A_REAL_TABLE:
        mark_as_read(visitor, slug)
    return visitor


@pytest.mark.parametrize("name", ["سارا", "<b>Al & Jo</b>", "Sam!", "علی\u200cرضا 🃏"])
def test_the_card_has_the_name_as_typed_and_its_link_opens_for_anyone(ready, stranger, name):
    page = soup(ready.get("/lessons/ready/", {"name": f" {name} "}))
    sent = soup(stranger.get(page.select_one("[data-share]")["href"]))
    assert page.select_one(".whose").text == sent.select_one(".whose").text == name
    assert not sent.select("main form, [data-share]")


def test_a_name_that_is_too_long_is_kept_beside_the_reason(ready):
    response = ready.get("/en/lessons/ready/", {"name": "x" * 21})
    assert response.status_code == 422
    assert "20 letters" in soup(response).select_one("details[open]").text
    assert soup(response).select_one("[name=name]")["value"] == "x" * 21


def answer_with(client, code):
    asked = soup(client.get("/en/rules/?for=lessons"))
    client.get(asked.select_one(f".tile[href*='/{code}/']")["href"], follow=True)


def test_a_lesson_says_in_place_where_the_readers_rules_differ(visitor):
    def notes():
        steps = (lessons()["sur"].step_url(n + 1) for n in range(len(lessons()["sur"].steps)))
        return [[each.text for each in soup(visitor.get(url)).select(".differs")] for url in steps]

    assert not any(notes())
    answer_with(visitor, "home")
    said = notes()
    assert [len(each) for each in said] == [0, 0, 0, 0, 1, 1]
    assert "no jack sur" in said[4][0]
    assert "no sur in the last deal" in said[5][0]
    assert len(soup(visitor.get("/en/lessons/sur/")).select(".differs")) == 2
    visitor.get("/en/exercises/?rules=home.jack-sur")
    assert not notes()[4]


def test_a_question_says_so_if_the_readers_rules_would_answer_it_otherwise(visitor):
    answer_with(visitor, "home")
    met = set()
    visitor.post("/lessons/sur/quiz/", {"seed": "a", "sitting": 0, "afresh": 1})
    for sitting in range(1, 13):
        page = soup(visitor.get("/en/lessons/sur/quiz/?question=3"))
        form = {each["name"]: each["value"] for each in page.select("main [type=hidden]")}
        points = Quiz(lesson="sur", seed=form["seed"], sitting=sitting).task(2).solution()
        if points in (0, 10):
            met.add(points)
            assert ("no jack sur" in page.main.text) == (points == 10)
        visitor.post("/lessons/sur/quiz/", form | {"afresh": 1})
    assert met == {0, 10}


@pytest.mark.parametrize("code", ["online", "home"])
def test_one_answer_holds_everywhere(visitor, code):
    answer_with(visitor, code)
    for address in ("/referee/", "/referee/match/", "/lessons/at-a-glance/"):
        assert soup(visitor.get(address)).select_one("[data-rules]")["data-rules"] == code
    visitor.post("/play/real/")
    assert StoredRound.objects.get().match.rules.jack_sur == (code == "online")
    assert soup(visitor.get("/rules/")).select_one(f".tile[aria-current][href*='/{code}/']")


def test_a_link_to_a_ruling_or_a_sheet_does_not_change_the_answer(visitor):
    answer_with(visitor, "online")
    for address in ("/referee/captures/", "/referee/count/", "/lessons/at-a-glance/"):
        visitor.get(address, {"rules": "home"})
    assert visitor.cookies["rules"].value == "online"


def test_the_sheet_answers_every_question_for_the_host(visitor):
    sheet = soup(visitor.get("/en/lessons/at-a-glance/?rules=home"))
    assert set(rules_in_force(HOME)) < {each.text.strip() for each in sheet.select(".host dd")}
    assert len(sheet.select(".example .felt")) == 4
    assert not sheet.select("main form")
