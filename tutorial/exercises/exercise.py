"""A generated task as it is asked: signed for its link, or as plain data for the log."""

import re
import secrets
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from game.rules.ruleset import ONLINE, Rules
from game.serving.data_files import MISSHAPEN, require
from game.serving.errors import NotFound
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.questions.position import position_of, task_from

FORMAT = 1
SALT = "question"


class Flow(StrEnum):
    """Where a question was asked, and so where the next one comes from."""

    KIND = "kind"
    CHOSEN_LEVEL = "level"
    MIXED = "mixed"
    MISTAKES = "mistakes"


@dataclass(frozen=True)
class Exercise:
    task: Kind[Any]
    difficulty: Difficulty
    flow: Flow = Flow.KIND
    id: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    #: The id of the missed question that this one asks again.
    repeats: str = ""

    def as_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "kind": self.task.slug,
            "position": position_of(self.task),
            "rules": self.task.rules.switches(),
            "difficulty": int(self.difficulty),
            "flow": self.flow.value,
            "id": self.id,
            "repeats": self.repeats,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        task = task_from(KINDS[data["kind"]], data["position"], Rules.from_switches(data["rules"]))
        return cls(
            task, Difficulty(data["difficulty"]), Flow(data["flow"]), data["id"], data["repeats"]
        )

    def signed(self, salt: str = SALT) -> str:
        data = self.as_data()
        # A link stays short by naming only the switches that differ from `online`.
        data["rules"] = dict(sorted(data["rules"].items() - ONLINE.switches().items()))
        return signing.Signer(salt=salt).sign_object(data, compress=True)

    @classmethod
    def from_signed(cls, token: str, salt: str = SALT) -> Self:
        try:
            return cls.from_data(signing.Signer(salt=salt).unsign_object(token))
        except signing.BadSignature as error:
            if salt == SALT and (made_on_a_phone := cls._from_a_phone(token)):
                return made_on_a_phone
            message = _("This question's link is cut short or was made by another site.")
            raise NotFound(message) from error

    @classmethod
    def _from_a_phone(cls, token: str) -> Self | None:
        """Anyone can sign as a phone does, so it is checked as a file's question would be."""
        with suppress(signing.BadSignature, zlib.error, RecursionError, *MISSHAPEN):
            signer = signing.Signer(key=settings.PHONES_KEY, salt=SALT)
            asked = cls.from_data(signer.unsign_object(token))
            require(re.fullmatch(r"[\w-]{12}", asked.id, re.ASCII) and not asked.task.flaw())
            return replace(asked, repeats="")
        return None

    def again(self, flow: Flow) -> "Exercise":
        return Exercise(self.task, self.difficulty, flow, repeats=self.id)

    @property
    def heading(self) -> str:
        """Mixed practice does not name the kind, since telling which rule applies is the skill."""
        names = {Flow.MIXED: _("Mixed practice"), Flow.MISTAKES: _("Your mistakes")}
        return names.get(self.flow, str(self.task.title))

    @property
    def link(self) -> str:
        return reverse("exercises:question", args=[self.signed()])
