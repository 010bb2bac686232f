"""Reading one lesson's Markdown file."""

import re
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it.token import Token

from tutorial.lessons import blocks, steppers
from tutorial.lessons.blocks import Block
from tutorial.lessons.fields import LessonError, parse_fields, take
from tutorial.lessons.prose import inline, markdown

BLOCKS: dict[str, type[Block]] = {
    "cards": blocks.CardRow,
    "points": blocks.PointsTable,
    "example": blocks.Example,
    "try": blocks.Try,
    "worked": blocks.Worked,
    "deal": steppers.DealSteps,
    "round": steppers.RoundSteps,
}
_ANCHOR = re.compile(r"\s*\{#([a-z0-9-]+)\}$")


@dataclass(frozen=True)
class Passage:
    """A heading or paragraph that a link can lead to."""

    anchor: str
    html: str
    is_heading: bool


@dataclass
class Lesson:
    number: int
    slug: str
    title: str
    summary: str
    minutes: int
    #: Runs of prose as HTML, and the blocks between them.
    parts: list[str | Block] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    @property
    def url(self) -> str:
        return reverse("lessons:lesson", args=[self.slug])

    @property
    def contents(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.is_heading]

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
        # A translation names the Persian file that it follows, for the tests alone.
        fields.pop("translates", None)
        _refuse_leftovers(fields)
        for run in _runs(markdown.parse(body)):
            line = text.count("\n") - body.count("\n") + (run[0].map or [0])[0] + 1
            is_block = run[0].type == "fence"
            lesson.parts.append(_block(run[0], lesson) if is_block else _prose(run, lesson))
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
    if isinstance(block, blocks.Try):
        tried = [each for each in lesson.blocks if isinstance(each, blocks.Try) and each.tries]
        block.is_new = all(each.task.slug != variant for each in tried)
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
