"""Reading one lesson's Markdown file."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it.token import Token

from game.rules.cards import parse_in_order, spell
from tutorial.lessons import blocks, steppers
from tutorial.lessons.blocks import Block
from tutorial.lessons.fields import LessonError, parse_fields, take
from tutorial.lessons.prose import inline, markdown

BLOCKS: dict[str, type[Block]] = {
    "cards": blocks.CardRow,
    "points": blocks.PointsTable,
    "example": blocks.Example,
    "rule": blocks.Rule,
    "differs": blocks.Differs,
    "host": blocks.AskTheHost,
    "try": blocks.Try,
    "worked": blocks.Worked,
    "deal": steppers.DealSteps,
    "round": steppers.RoundSteps,
}
#: A rule of dashes begins a step. One of stars begins what only the whole page shows.
STEP = "-"
_ANCHOR = re.compile(r"\s*\{#([a-z0-9-]+)\}$")


@dataclass(frozen=True)
class Passage:
    """A heading or paragraph that a link can lead to."""

    anchor: str
    html: str
    is_heading: bool


#: A run of prose as HTML, or a block.
Part = str | Block


@dataclass
class Lesson:
    number: int
    slug: str
    title: str
    summary: str
    minutes: int
    #: The cards that stand for it on the path.
    emblem: str = ""
    parts: list[Part] = field(default_factory=list)
    #: The parts on each screen of the path. A lesson that is only for reference has none.
    steps: list[list[Part]] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    @property
    def url(self) -> str:
        return reverse("lessons:lesson", args=[self.slug])

    @property
    def steps_url(self) -> str:
        return self.step_url(1)

    def step_url(self, number: int) -> str:
        """The questions follow the last step."""
        if number > len(self.steps):
            return reverse("lessons:quiz", args=[self.slug])
        return reverse("lessons:step", args=[self.slug, number] if number > 1 else [self.slug])

    @property
    def contents(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.is_heading]

    def said_at(self, anchor: str) -> str:
        """The paragraph with this anchor, or the first under the heading that has it."""
        onward = dropwhile(lambda passage: passage.anchor != anchor, self.passages)
        return next(passage.html for passage in onward if not passage.is_heading)

    @property
    def blocks(self) -> list[Block]:
        return [part for part in self.parts if isinstance(part, Block)]

    @property
    def shows_table(self) -> bool:
        return any(isinstance(part, steppers.RoundSteps) for part in self.parts)


def parse_lesson(number: int, slug: str, text: str) -> Lesson:
    """Raises LessonError, naming the line, at anything malformed or against the rules."""
    line = 1
    try:
        head, body = _split_heading(text)
        fields = parse_fields(head)
        title, summary = take(fields, "title"), take(fields, "summary")
        lesson = Lesson(number, slug, title, summary, int(take(fields, "minutes")))
        lesson.emblem = spell(parse_in_order(fields.pop("emblem", "")))
        # A translation names the Persian file that it follows, for the tests alone.
        fields.pop("translates", None)
        _refuse_leftovers(fields)
        step: list[Part] = []
        for run in _runs(markdown.parse(body)):
            line = text.count("\n") - body.count("\n") + (run[0].map or [0])[0] + 1
            if run[0].type == "hr":
                step = []
                if run[0].markup.startswith(STEP):
                    lesson.steps.append(step)
                continue
            part = _block(run[0], lesson) if run[0].type == "fence" else _prose(run, lesson)
            lesson.parts.append(part)
            if run[0].type != "heading_open":
                step.append(part)
    except ValueError as error:
        raise LessonError(f"{slug}, line {line}: {error}") from error
    return lesson


def _split_heading(text: str) -> tuple[str, str]:
    if found := re.match(r"---\n(.*?)\n---\n", text, re.DOTALL):
        return found[1], text[found.end() :]
    raise LessonError("a lesson starts with its title, summary and minutes between --- lines")


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """The tokens of each top-level element."""
    runs: list[list[Token]] = []
    for token in tokens:
        if token.level == 0 and token.nesting >= 0:
            runs.append([])
        runs[-1].append(token)
    return runs


def _block(fence: Token, lesson: Lesson) -> Block:
    name, _space, variant = fence.info.strip().partition(" ")
    if name not in BLOCKS:
        raise LessonError(f"unknown block {name!r}; use {', '.join(BLOCKS)}")
    fields = parse_fields(fence.content)
    block = BLOCKS[name](variant, fields)
    _refuse_leftovers(fields)
    block.follows = tuple(f"{lesson.slug}#{each.anchor}" for each in reversed(lesson.passages))
    return block


def _refuse_leftovers(fields: dict[str, str]) -> None:
    if fields:
        raise LessonError(f"unknown field {min(fields)!r}")


def _in_one_line(texts: list[str]) -> SafeString:
    """The items of a list would run together with only spaces between them."""
    ended = [text if text.endswith(tuple(".:?!؟")) else text + _(";") for text in texts[:-1]]
    return SafeString(" ".join(map(inline, [*ended, *texts[-1:]])))


def _prose(run: list[Token], lesson: Lesson) -> str:
    texts = [token for token in run if token.type == "inline"]
    anchor = f"p{len(lesson.passages) + 1}"
    if texts and (named := _ANCHOR.search(texts[-1].content)):
        anchor = named[1]
        texts[-1].content = texts[-1].content[: named.start()]
        texts[-1].children = markdown.parseInline(texts[-1].content)[0].children
    if any(passage.anchor == anchor for passage in lesson.passages):
        raise LessonError(f"the anchor {anchor} is used twice")
    run[0].attrSet("id", anchor)
    html = _in_one_line([text.content for text in texts])
    lesson.passages.append(Passage(anchor, html, run[0].type == "heading_open"))
    return SafeString(markdown.renderer.render(run, markdown.options, {}))
