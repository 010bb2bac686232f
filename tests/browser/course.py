"""What the course gives its reader to tap, found from the lessons themselves."""

from functools import cache

from django.utils import translation

from tests.browser.answering import give, go_on
from tutorial.lessons.blocks import Try
from tutorial.lessons.course import pages


@cache
def live_blocks():
    """Each block that has a form, with its lesson's slug and its own selector."""
    with translation.override("fa"):
        return [
            (slug, f"#try-{number}", block)
            for slug, lesson in pages().items()
            for number, block in enumerate(lesson.blocks, 1)
            if block.tries
        ]


def tries_by_lesson():
    found = {}
    for slug, anchor, block in live_blocks():
        if hasattr(block, "task"):
            found.setdefault(slug, {})[anchor] = block
    return found


def tasks_by_step(slug):
    """What each step asks, or None."""
    steps = pages()[slug].steps
    return [next((part.task for part in step if isinstance(part, Try)), None) for step in steps]


def take_the_steps(page, slug):
    for task in tasks_by_step(slug):
        if task:
            give(task.solution(), page.locator("form.try"))
        go_on(page)
