"""One move in one position, as the review and the analysis board both show it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.template.defaultfilters import capfirst
from django.utils.translation import gettext as _

from game.bots.analysis import AS_GOOD_AS_BEST, INACCURATE_DROP, Analysis, Judgement, Option
from game.bots.kinds import likeness
from game.bots.sight import unseen_cards
from game.coach import reasons_for
from game.coach.assessing import is_forced
from game.coach.comparing import is_better
from game.coach.reasons import Reason
from game.drawing.verdicts import Badge, Remark, ShownVerdict
from game.review.card_counting import RankCount, missing_ranks
from game.review.lines import (
    LikelyReply,
    LineEnd,
    LineStep,
    foretell_at,
    likely_replies,
    line_after,
)
from game.review.pictures import SmallPicture
from game.rules.cards import Card, Cards
from game.rules.moves import Move
from game.rules.view import View
from game.table.advice import COSTLY
from game.table.scene import Scene
from game.wording.coaching import (
    chance_name,
    estimate_note,
    in_words,
    label_name,
    marked_by,
    suggest,
)
from game.wording.moves import name_move
from game.wording.numbers import about, percent
from game.wording.reading.text import read_number
from game.wording.sentences import paragraph

#: A crowded table has a hundred moves, and nobody reads a reason for each.
MOST_EXPLAINED = 6
LEAST_LOSS_SHOWN = 0.05


class PositionLink(NamedTuple):
    """A position's address, to which a move to try and a step of its line may be added."""

    path: str
    query: Mapping[str, object]

    def to(self, tried: Move | None = None, **more: object) -> str:
        query = {**self.query, **({"try": tried} if tried else {}), **more}
        kept = urlencode({name: value for name, value in query.items() if value is not None})
        return f"{self.path}?{kept}" if kept else self.path


class RankedMove(NamedTuple):
    option: Option
    judgement: Judgement
    why: str
    url: str
    is_chosen: bool

    @property
    def shows_points(self) -> bool:
        """Otherwise its label is shown: it falls short in its chance alone, if at all."""
        return self.judgement.points_lost > AS_GOOD_AS_BEST


class OfferedReply(NamedTuple):
    told: str
    chance: float
    url: str


def move_named(text: str, view: View) -> Move | None:
    """A chat may have turned the plus signs of an address into spaces."""
    wanted = text.upper().replace(" ", "+")
    return next((move for move in view.legal_moves() if str(move) == wanted), None)


@dataclass(frozen=True)
class Study:
    scene: Scene
    analysis: Analysis
    move: Move
    link: PositionLink
    #: Whether the reader is yet to look for the better move, so that nothing may point to it.
    is_open_question: bool = False

    @cached_property
    def judgement(self) -> Judgement:
        return self.analysis.judge(self.move)

    @property
    def option(self) -> Option:
        return self.analysis.option(self.move)

    @property
    def is_costly(self) -> bool:
        return self.judgement.label in COSTLY

    @property
    def is_lost_on_chance(self) -> bool:
        """Whether its chance of winning alone would make it costly."""
        drop = self.analysis.best.percent - self.option.percent
        return drop >= INACCURATE_DROP

    @property
    def is_behind(self) -> bool:
        """Not so where the coach calls the two moves equal, whatever their figures."""
        best = self.analysis.best.move
        return bool(self.judgement.better) and is_better(self.analysis, best, self.move)

    @property
    def hides_the_answer(self) -> bool:
        return self.is_open_question and self.is_behind

    @property
    def is_forced(self) -> bool:
        return is_forced(self.scene.view)

    @property
    def label(self) -> str:
        return label_name(self.judgement.label)

    @property
    def cause(self) -> str:
        return in_words(self._reasons[:1], named=self.move)

    @property
    def gist(self) -> str:
        """One sentence, and a second only to name the answer that the reader has asked for."""
        said = in_words(self._told, named=self.move)
        if self.hides_the_answer:
            return said or _("There is a better move.")
        return paragraph(said if self.is_costly or not self._answer else None, self._answer)

    @property
    def more_reasons(self) -> str:
        """What the gist leaves out."""
        if self.hides_the_answer:
            return ""
        is_cause_told = self.is_costly or not self._answer
        return in_words(self._reasons[1:] if is_cause_told else self._reasons)

    @property
    def figures(self) -> list[Badge]:
        badges, lost = [], self.judgement.points_lost
        if self.is_costly and lost >= LEAST_LOSS_SHOWN:
            badges.append(Badge(_("Lost: %(lost)s") % {"lost": about(lost)}, is_bad=True))
        if not self.is_costly or self.is_lost_on_chance:
            chance = f"{chance_name(self.option)}: {percent(self.option.chance)}"
            badges.append(Badge(chance, is_bad=self.is_costly))
        return badges

    @property
    def picture(self) -> SmallPicture:
        noted = marked_by(self._told)
        picture = replace(SmallPicture.of(self.scene), noted=noted, hand_links=self._links(noted))
        if self.is_costly:
            return replace(picture, wrong=self.move.cards)
        return replace(picture, taken=self.move.cards)

    def verdict(self, caption: str = "", *, takes_focus: bool = True) -> ShownVerdict:
        """A `caption` says whose move it is. The analysis board has figures instead."""
        named, badges = name_move(self.move), [] if caption else self.figures
        heading = Remark(named, lead=caption) if caption else Remark("", lead=capfirst(named))
        remarks = [heading, Remark(paragraph(self.gist, estimate_note(self.analysis)))]
        title = _("No choice") if self.is_forced else self.label
        label = self.judgement.label
        return ShownVerdict(not self.is_costly, title, remarks, badges, label, takes_focus)

    def _links(self, noted: Cards) -> list[tuple[Card, str, str]]:
        """Each card with its mark, and the address that tries its best move."""
        best = {option.move.card: option.move for option in reversed(self.analysis.options)}
        marks = dict.fromkeys(noted, "noted")
        marks[self.move.card] = "wrong" if self.is_costly else "taken"
        return [(card, marks.get(card, ""), self.link.to(best[card])) for card in sorted(best)]

    @property
    def line_url(self) -> str | None:
        """It starts at the reply, since the move itself is on the table already."""
        return self.link.to(self.move, step=2) if self.option.replies else None

    @property
    def best_line_url(self) -> str | None:
        best = self.analysis.best
        return self.link.to(best.move, step=1) if self.is_behind and best.replies else None

    @property
    def line_end(self) -> LineEnd | None:
        """Only where there is no line to play out."""
        if self.option.replies:
            return None
        return LineEnd(self.scene.view, self.scene.board.play(self.move))

    @cached_property
    def replies(self) -> list[LikelyReply]:
        return likely_replies(self.option, worst_first=self.is_costly)

    def offer(self, reply: LikelyReply) -> OfferedReply:
        told = foretell_at(self.scene, self.scene.board.play(self.move), reply.move)
        return OfferedReply(told, reply.chance, self.link.to(self.move, reply=reply.move, step=2))

    @property
    def ranking(self) -> list[RankedMove]:
        """Moves that differ only in suits that score alike are listed once."""
        unlike: dict[tuple[int, ...], Option] = {}
        for option in self.analysis.options:
            unlike.setdefault(likeness(option.move), option)
        return [self._ranked(each, place) for place, each in enumerate(unlike.values())]

    @property
    def hidden(self) -> Cards:
        return unseen_cards(self.scene.view)

    @property
    def missing_ranks(self) -> list[RankCount]:
        return missing_ranks(self.scene.view)

    @cached_property
    def _reasons(self) -> list[Reason]:
        return reasons_for(self.scene.view, self.analysis, self.move)

    @property
    def _told(self) -> list[Reason]:
        """A hidden answer leaves the move's own fault, if that points to no card of another."""
        if not self.hides_the_answer:
            return self._reasons[:1]
        cause = self._reasons[0]
        telling = (self.scene.view.hand | self.analysis.best.move.cards) - self.move.cards
        return [cause] if cause.move == self.move and not marked_by([cause]) & telling else []

    @property
    def _answer(self) -> str | None:
        """The better move by name, unless a reason has named it."""
        best = self.analysis.best.move
        if not self.is_behind or any(reason.move == best for reason in self._told):
            return None
        return suggest(best, is_surely_best=not self.analysis.is_cut_short)

    def _ranked(self, option: Option, place: int) -> RankedMove:
        move, is_chosen = option.move, likeness(option.move) == likeness(self.move)
        why = self._why(move) if place < MOST_EXPLAINED and not is_chosen else ""
        return RankedMove(option, self.analysis.judge(move), why, self.link.to(move), is_chosen)

    def _why(self, move: Move) -> str:
        """The coach sets an equal of the best move against a third, which in a list misleads."""
        best = self.analysis.best.move
        if move != best and not is_better(self.analysis, best, move):
            is_second = self.analysis.judge(move).better
            return _("About as good as the best move.") if is_second else _("Just as good.")
        return replace(self, move=move).cause


@dataclass(frozen=True)
class Playout:
    """A study's line, stopped at one of its steps."""

    study: Study
    reply: LikelyReply | None
    steps: list[LineStep]
    #: From 1.
    number: int

    @staticmethod
    def asked_for(study: Study, query: Mapping[str, object]) -> "Playout | None":
        if not (number := read_number(str(query.get("step", "")))):
            return None
        named = str(query.get("reply", "")).replace(" ", "+")
        chosen = [reply for reply in study.replies if str(reply.move) == named]
        reply = next(iter(chosen or study.replies), None)
        steps = line_after(study.scene, study.option, reply)
        return Playout(study, reply, steps, min(number, len(steps)))

    @property
    def step(self) -> LineStep:
        return self.steps[self.number - 1]

    @property
    def back_url(self) -> str:
        return self._url(self.number - 1) if self.number > 1 else self.end_url

    @property
    def end_url(self) -> str:
        return self.study.link.to(self.study.move)

    @property
    def forward_url(self) -> str | None:
        return self._url(self.number + 1) if self.number < len(self.steps) else None

    @property
    def line_end(self) -> LineEnd | None:
        return None if self.forward_url else LineEnd(self.study.scene.view, self.step.after)

    @property
    def other_replies(self) -> list[OfferedReply]:
        return [self.study.offer(each) for each in self.study.replies if each != self.reply]

    @property
    def next_position(self) -> View | None:
        """Where the line has come to, if the reader is to move there with cards that are known."""
        board, hand = self.step.after, Cards.of(filter(None, self.step.picture.hand))
        is_own_turn = board.mover == self.study.scene.view.seat
        return View.of_mover(board, hand) if hand and is_own_turn else None

    def _url(self, number: int) -> str:
        reply = self.reply.move if self.reply else None
        return self.study.link.to(self.study.move, reply=reply, step=number)
