"""What a level's character says. It is given the public board alone, so it gives nothing away."""

from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext_lazy as _

from game.rules.board import Board
from game.rules.scoring import TEN_OF_DIAMONDS
from game.table.characters import NAMES, OF_LEVEL


class Moment(Enum):
    GREETING = auto()
    OWN_SUR = auto()
    YOUR_SUR = auto()
    OWN_TEN = auto()
    YOUR_TEN = auto()
    LAST_DEAL = auto()
    WON = auto()
    LOST = auto()


REMARKS = {
    "beginner": {
        Moment.GREETING: _("Hi! I am new at this too."),
        Moment.OWN_SUR: _("Wow, was that a sur?"),
        Moment.YOUR_SUR: _("Oh! I did not see that."),
        Moment.OWN_TEN: _("Look what I got!"),
        Moment.YOUR_TEN: _("Aw, I wanted that ten."),
        Moment.LAST_DEAL: _("The last deal already?"),
        Moment.WON: _("I won? Really? Let's play again!"),
        Moment.LOST: _("Well done! Will you teach me?"),
    },
    "casual": {
        Moment.GREETING: _("Sit down, the tea is ready."),
        Moment.OWN_SUR: _("A sur goes well with tea!"),
        Moment.YOUR_SUR: _("Hey, I was drinking my tea!"),
        Moment.OWN_TEN: _("Come to Uncle Bahram!"),
        Moment.YOUR_TEN: _("There goes my pretty ten."),
        Moment.LAST_DEAL: _("Last deal. Drink up!"),
        Moment.WON: _("That was fun. One more?"),
        Moment.LOST: _("Well played. The next tea is on me."),
    },
    "strong": {
        Moment.GREETING: _("Careful: I count the cards."),
        Moment.OWN_SUR: _("Watch what you leave me."),
        Moment.YOUR_SUR: _("Hm. Nicely done."),
        Moment.OWN_TEN: _("Three points. I will take those."),
        Moment.YOUR_TEN: _("That ten will cost me."),
        Moment.LAST_DEAL: _("Last deal. Have you been counting?"),
        Moment.WON: _("Count the clubs, and try me again."),
        Moment.LOST: _("You beat me fair and square."),
    },
    "expert": {
        Moment.GREETING: _("Come and sit with Granny, dear."),
        Moment.OWN_SUR: _("Sorry, dear. An old habit."),
        Moment.YOUR_SUR: _("A sur against Granny? Bravo!"),
        Moment.OWN_TEN: _("I will keep this one safe."),
        Moment.YOUR_TEN: _("Enjoy it, dear."),
        Moment.LAST_DEAL: _("Last deal. Where are my glasses?"),
        Moment.WON: _("Chin up. I have played for sixty years."),
        Moment.LOST: _("You beat Granny! I am proud of you."),
    },
}


@dataclass(frozen=True)
class Remark:
    face: str
    name: str
    words: str


def remark(level: str, moment: Moment | None) -> Remark | None:
    face = OF_LEVEL[level]
    return Remark(face, str(NAMES[face]), str(REMARKS[level][moment])) if moment else None


def moment_in_play(board: Board, reader: int) -> Moment | None:
    """Since the reader's last move. The character sits next after the reader."""
    players = board.rules.players
    if board.turn <= reader:
        return None if any(board.scores_before) else Moment.GREETING
    latest = {turn.seat: turn for turn in board.history[-players:]}
    yours, own = latest[reader], latest.get((reader + 1) % players)
    moments = {
        Moment.OWN_SUR: own and own.sur,
        Moment.YOUR_SUR: yours.sur,
        Moment.OWN_TEN: own and own.move.taken and TEN_OF_DIAMONDS in own.move.cards,
        Moment.YOUR_TEN: yours.move.taken and TEN_OF_DIAMONDS in yours.move.cards,
        Moment.LAST_DEAL: board.is_last_deal and board.turn % board.rules.moves_in_a_deal < players,
    }
    return next((moment for moment, has_come in moments.items() if has_come), None)


def moment_at_the_end(winner: int | None) -> Moment | None:
    """`winner` is the side that has won the match, counted on from the reader's."""
    return {0: Moment.LOST, 1: Moment.WON, None: None}.get(winner)
