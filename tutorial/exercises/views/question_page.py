"""A question's page, drawn from what is stored, so that a repeated request shows the same."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from game.serving.pages import REFUSED, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.questions.kind import Difficulty
from tutorial.exercises.questions.question import Flow, Question
from tutorial.exercises.questions.sheet import Sheet


def question_page(
    request: SiteRequest, asked: Question, sent: Sheet, attempt: Attempt | None = None
) -> HttpResponse:
    learner = request.find_learner()
    attempt = attempt or Attempt.objects.at(learner, asked.id).first()
    original = Attempt.objects.at(learner, asked.repeats).first() if asked.repeats else None
    if original is None and asked.flow is Flow.MISTAKES:
        # A friend's link: the mistake is not this learner's.
        asked = replace(asked, flow=Flow.KIND, repeats="")
    sheet = attempt.sheet(asked, sent) if attempt else sent
    came_late, link = sent.contradicts(sheet), asked.link
    is_plain_post = request.method == "POST" and not wants_fragment(request)
    if is_plain_post and sheet.verdict and not came_late:
        return redirect(sheet.address(link))

    standing = attempt.standing if attempt else Standing.objects.of(learner)
    hints_taken = attempt.hints if attempt else 0
    skill = standing.skill(asked.task.slug)
    context = {
        "question": asked,
        "link": link,
        "here": sheet.address(link),
        "sheet": sheet,
        "attempt": attempt,
        "came_late": came_late,
        "missed_before": original and original.missed_at,
        "standing": standing,
        "skill": skill,
        "is_new": not skill.answered,
        "hints": sheet.hints(hints_taken),
        "is_hinted": "hint" in request.POST,
        "next_hint": hints_taken + 1,
        "difficulties": list(Difficulty),
    }
    context["next_url"], context["skip_url"] = _ways_on(asked)
    status = REFUSED if sheet.error else 200
    return personal_page(
        request, "exercises/question.html", context, fragment="question", status=status
    )


def _ways_on(asked: Question) -> tuple[str, str]:
    """Where "Next question" and "Skip" lead. Skipping stores nothing, so its address says it."""
    kind = asked.task.slug
    match asked.flow:
        case Flow.MIXED:
            practise = "exercises:practise"
            return reverse(practise), reverse(practise, query={"skipped": kind})
        case Flow.KIND:
            afresh = reverse("exercises:kind", args=[kind])
            return reverse("exercises:next_of_kind", args=[kind]), afresh
        case Flow.CHOSEN_LEVEL:
            url = reverse("exercises:kind", args=[kind], query={"level": int(asked.difficulty)})
        case Flow.MISTAKES:
            url = reverse("exercises:next_mistake", query={"after": asked.repeats})
    return url, url
