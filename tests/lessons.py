"""Getting lessons done."""

from tests.pages import HTMX, soup
from tests.tutorial.lessons.quiz_learners import knowing
from tutorial.lessons.models import QUESTIONS, Completion, Quiz


def quiz_forms(slug):
    """The right answers to a lesson's questions."""
    for number in range(QUESTIONS):
        typed = knowing(Quiz(lesson=slug, seed="a").task(number))
        yield {"seed": "a", "sitting": 0, "number": number, "misses": 0, "answer": typed}


def pass_the_quiz(client, slug):
    for form in quiz_forms(slug):
        client.post(f"/lessons/{slug}/quiz/", form, headers=HTMX)
    return soup(client.get(f"/lessons/{slug}/quiz/"))


def mark_as_read(client, slug):
    """Stores the lesson as done without its questions, as the first release did."""
    learner = client.get("/robots.txt").wsgi_request.ensure_learner()
    Completion.objects.get_or_create(learner_id=learner, lesson=slug)
