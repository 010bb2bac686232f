"""What `{% verdict %}` draws: the word on an answer or a move."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Badge:
    text: str
    is_bad: bool = False
    #: The learner's puzzle rating, for programs, where the text tells how it has changed.
    rating: int | None = None


@dataclass(frozen=True)
class Remark:
    text: str
    #: In bold, before the text.
    lead: str = ""
    #: Of the passage that teaches it.
    rule_url: str = ""
    #: The slug of the misunderstanding that it speaks of.
    slip: str = ""


@dataclass(frozen=True)
class ShownVerdict:
    is_right: bool
    title: str
    remarks: Sequence[Remark]
    badges: Sequence[Badge] = ()
    #: The analysis's word for a move, such as "mistake".
    label: str = ""
    takes_focus: bool = False


def title_for_an_answer(*, is_right: bool, is_given: bool) -> str:
    if is_right:
        return _("Right!")
    return _("Not quite.") if is_given else _("The answer")
