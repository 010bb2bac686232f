"""Hints, warnings and verdicts on moves, all from what the player's seat could see."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.translation import gettext as _

from game.bots.analysis import Analysis, Judgement, Label, analyse
from game.bots.reasons import Reason, why_good, why_worse
from game.language.coaching import idea, in_words, label_name, marked_by
from game.language.moves import name_move
from game.language.sentences import paragraph, say
from game.rules.board import View
from game.rules.cards import Cards
from game.rules.moves import Move
from game.table.picking import Pick
from game.web.thinking import think

COSTLY = (Label.INACCURACY, Label.MISTAKE)


@lru_cache(maxsize=256)
def analysis_of(view: View) -> Analysis:
    return think(lambda: analyse(view))


@dataclass(frozen=True)
class Verdict:
    """A move as the coach sees it."""

    view: View
    judgement: Judgement

    @staticmethod
    def on(view: View, move: Move) -> "Verdict":
        return Verdict(view, analysis_of(view).judge(move))

    @property
    def is_costly(self) -> bool:
        return self.judgement.label in COSTLY

    @property
    def label(self) -> str:
        return label_name(self.judgement.label)

    @property
    def played(self) -> str:
        return name_move(self.judgement.move)

    @cached_property
    def reasons(self) -> list[Reason]:
        if self.is_costly and self.judgement.better:
            return why_worse(self.view, self.judgement.move, self.judgement.better)
        return why_good(self.view, self.judgement.move)

    @property
    def why(self) -> str:
        return in_words(self.reasons)

    @property
    def marked(self) -> Cards:
        return marked_by(self.reasons)

    @property
    def better(self) -> str | None:
        return _advice(self.view, self.judgement.better) if self.judgement.better else None


def hint(view: View, *, names_the_move: bool) -> Pick:
    best = analysis_of(view).best.move
    if not names_the_move:
        return Pick(message=idea(why_good(view, best)[0]), is_proposal=True)
    return Pick(message=_advice(view, best), selected=tuple(map(str, best.cards)), is_proposal=True)


def warning(view: View, move: Move) -> Pick | None:
    verdict = Verdict.on(view, move)
    if not verdict.is_costly:
        return None
    message = paragraph(verdict.why, _("Think again, or confirm to play it anyway."))
    selected = tuple(map(str, move.cards))
    return Pick(message=message, selected=selected, is_proposal=True, marked=verdict.marked)


def _advice(view: View, best: Move) -> str:
    named = say(_("The best move is {move}."), move=name_move(best))
    return paragraph(named, in_words(why_good(view, best)))
