"""Answering any question by tapping: rightly or wrongly."""

from functools import singledispatch

from game.rules import Card, Cards, Move
from tests.browser.acts import settle
from tests.tutorial.lessons.quiz_learners import plausible_answers
from tutorial.lessons.models import QUESTIONS, Quiz
from tutorial.questions.sheet import Sheet

MAIN_BUTTON = "button.button:not(.quiet)"
DROP = "button[value^=drop]"


def tap(area, selector):
    area.locator(selector).first.tap()
    settle(area.page)


def pick(area, *values):
    for value in values:
        area.locator(f"input[value='{value}']:not([type=hidden])").tap()


@singledispatch
def give(answer, area):
    """Goes by the type of an answer, so a new kind of question needs nothing here."""
    raise NotImplementedError(f"no way to tap an answer of type {type(answer).__name__}")


@give.register
def _(answer: int, area):
    if (field := area.locator("input[type=text]")).count():
        field.fill(str(answer))
        tap(area, MAIN_BUTTON)
    else:
        tap(area, f"button[name=answer][value='{answer}']")


@give.register
def _(answer: Card, area):
    pick(area, answer)
    tap(area, MAIN_BUTTON)


@give.register
def _(answer: Cards, area):
    pick(area, *answer)
    tap(area, MAIN_BUTTON if answer else "button[value=nothing]")


@give.register
def _(answer: Move, area):
    pick(area, answer.card, *answer.taken)
    tap(area, MAIN_BUTTON)


@give.register(tuple)
@give.register(frozenset)
def _(answer, area):
    if all(isinstance(part, Cards) for part in answer):
        for cards in answer:
            pick(area, *cards)
            tap(area, "button[value=add]")
        tap(area, MAIN_BUTTON)
    elif all(isinstance(part, Move) for part in answer):
        for move in answer[::2]:
            if not area.locator(".verdict").count():
                give(move, area)
    else:
        pick(area, *(f"{side}:{place}" for place, side in enumerate(answer)))
        tap(area, MAIN_BUTTON)


def give_again(answer, area):
    """A second try starts by taking back the first."""
    while area.locator(DROP).count():
        tap(area, DROP)
    for ticked in reversed(area.locator("[type=checkbox]:checked").all()):
        ticked.tap()
    give(answer, area)


def wrong_answer(task):
    sheets = (Sheet.filled_in(task, typed) for typed in plausible_answers(task))
    return next(sheet.given for sheet in sheets if sheet.verdict and not sheet.verdict.right)


def question_on(page):
    """One of a lesson's three questions: its form, and what it asks."""
    form = page.locator("#question")
    seed, sitting, number = (
        form.locator(f"[name={name}]").input_value() for name in ("seed", "sitting", "number")
    )
    quiz = Quiz(lesson=form.get_attribute("action").split("/")[-3], seed=seed, sitting=int(sitting))
    return form, quiz.task(int(number))


def go_on(page):
    with page.expect_navigation():
        page.locator(".onward").click()
    settle(page)


def quiz_on(page):
    """Each question in turn. It goes on once the caller has answered."""
    for _ in range(QUESTIONS):
        yield question_on(page)
        go_on(page)
