"""Links and attempts that the first release wrote: a right and a wrong answer of every kind."""

import json
from dataclasses import fields
from pathlib import Path

import pytest
from django.utils import timezone

from tests.pages import HTMX, soup
from tests.questions import position_on
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.models import ExerciseAttempt

STORED = json.loads((Path(__file__).parents[2] / "stored/questions-1.json").read_text())
every_question = pytest.mark.parametrize(
    "stored", STORED["questions"], ids=lambda stored: stored["attempt"]["question_id"]
)


@pytest.fixture(autouse=True)
def _their_secret_key(settings):
    settings.SECRET_KEY = STORED["secret_key"]


@every_question
def test_no_field_of_a_kind_is_renamed_or_dropped(stored):
    data = stored["attempt"]["question_data"]
    assert set(data["position"]) <= {each.name for each in fields(KINDS[data["kind"]])}


@every_question
def test_an_old_link_asks_the_same_and_stores_the_same(visitor, stored):
    then = stored["attempt"]
    position = position_on(soup(visitor.get(stored["link"])))
    assert position.items() >= then["question_data"]["position"].items()
    visitor.post(stored["link"], {"answer": then["answer"]}, headers=HTMX)
    judged = {name: value for name, value in then.items() if name != "question_data"}
    assert ExerciseAttempt.objects.values(*judged).get() == judged


@every_question
def test_an_old_attempt_shows_its_verdict(visitor, stored):
    visitor.post(stored["link"], {"hint": 1}, headers=HTMX)
    ExerciseAttempt.objects.update(**stored["attempt"], answered_at=timezone.now())
    verdict = soup(visitor.get(stored["link"])).select_one(".verdict")
    assert ("right" in verdict["class"]) == stored["attempt"]["right"]
    assert [each["data-slip"] for each in verdict.select(".slip")] == stored["attempt"]["slips"]
