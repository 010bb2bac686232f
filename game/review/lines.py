"""What is likely to follow a move, step by step."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.bots.analysis import Option
from game.review.pictures import SmallPicture, as_laid, counts_on
from game.rules.board import Board
from game.rules.cards import NO_CARDS, Cards
from game.rules.moves import Move
from game.rules.view import View
from game.table.scene import Scene
from game.wording.moves import foretell
from game.wording.sentences import paragraph, say

MOST_REPLIES = 4


class LikelyReply(NamedTuple):
    """The replies that play and take the same ranks, as the likeliest of them."""

    move: Move
    answer: Move | None
    cards: Cards
    chance: float
    #: How much of the move's expected loss comes by this reply, in points.
    harm: float


class LineStep(NamedTuple):
    told: str
    picture: SmallPicture
    after: Board
    #: Set on the one step that is a guess.
    reply: LikelyReply | None


class LineEnd(NamedTuple):
    """Where a line from the position `start` has to stop."""

    start: View
    after: Board

    @property
    def awaits_a_deal(self) -> bool:
        return not self.after.is_over and self.after.deal != self.start.board.deal

    @property
    def why(self) -> str:
        if self.after.is_over:
            return _("That is the last card, and the round is over.")
        if self.awaits_a_deal:
            return _(
                "That is this deal’s last card. "
                "What comes next depends on the new cards, and nobody has seen them yet."
            )
        return _("From here it can go too many ways, so we show no more.")


def likely_replies(option: Option, *, worst_first: bool = False) -> list[LikelyReply]:
    """With `worst_first`, the one that shows what is wrong with the move leads the likeliest."""
    by_ranks: dict[tuple[int, ...], LikelyReply] = {}
    for reply in option.replies:
        ranks = (reply.move.card.rank, *(card.rank for card in reply.move.taken))
        so_far = by_ranks.get(ranks) or LikelyReply(reply.move, reply.answer, NO_CARDS, 0, 0)
        by_ranks[ranks] = so_far._replace(
            cards=so_far.cards | reply.cards,
            chance=so_far.chance + reply.chance,
            harm=so_far.harm + reply.chance * (option.value - reply.parts.total),
        )
    replies = sorted(by_ranks.values(), key=lambda reply: -reply.chance)
    if worst_first and replies:
        worst = max(replies, key=lambda reply: reply.harm)
        replies.sort(key=lambda reply: reply != worst)
    return replies[:MOST_REPLIES]


def line_after(scene: Scene, option: Option, reply: LikelyReply | None) -> list[LineStep]:
    """The move, the reply and the answer to it; or a solved last deal to its end."""
    if option.line:
        return list(_steps(scene, [option.move, *option.line], None))
    moves = [option.move, reply.move, reply.answer] if reply else [option.move]
    return list(_steps(scene, [each for each in moves if each], reply))


def foretell_at(scene: Scene, board: Board, move: Move) -> str:
    """A move that might be made on `board`."""
    is_own = board.mover == scene.view.seat
    return foretell(board, move, None if is_own else scene.name(board.mover))


def _steps(scene: Scene, moves: list[Move], reply: LikelyReply | None) -> Iterator[LineStep]:
    board, hand = scene.board, scene.view.hand
    for move in moves:
        after, hand = board.play(move), hand - move.cards
        taken = move.cards if move.taken else NO_CARDS
        counts, noted = counts_on(after, scene), move.cards - taken
        picture = SmallPicture(
            table=as_laid(board),
            hand=hand,
            played=move.card,
            taken=taken,
            noted=noted,
            counts=counts,
            deal_of=scene.board,
        )
        guess = reply if reply and reply.move == move else None
        yield LineStep(
            paragraph(foretell_at(scene, board, move), _sweep(scene, after)), picture, after, guess
        )
        board = after


def _sweep(scene: Scene, after: Board) -> str | None:
    if not after.swept or after.last_capturer is None:
        return None
    sentence = _("{name} captured last, and got what was left: {cards}.")
    return say(sentence, cards=after.swept, name=scene.side_name(after.last_capturer))
